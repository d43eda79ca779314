import type { Report } from "./schema.ts";
import { formatValue, type Section } from "./section.ts";
import { sectionsOf, verdictOf } from "./sections.ts";

/** GitHub-flavoured, for a job summary. */
export function renderMarkdown(report: Report): string {
  const sections = sectionsOf(report).map(renderSection);
  return `${["# Catalog probe", `**${verdictOf(report)}**`, ...sections].join("\n\n")}\n`;
}

function renderSection({ title, text, table, folded }: Section): string {
  const row = (cells: (string | number)[]) => `| ${cells.map(asText).join(" | ")} |`;
  const lines = table && [
    row(table.head),
    "| --- ".repeat(table.head.length) + "|",
    ...table.rows.map(row),
  ];
  const body = [text && asText(text), lines?.join("\n")].filter(Boolean).join("\n\n");
  return folded
    ? `<details><summary>${title}</summary>\n\n${body}\n\n</details>`
    : `## ${title}\n\n${body}`;
}

/** One line that cannot start markup, a table cell or a bare link. */
function asText(value: string | number): string {
  return formatValue(value)
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]|~$]|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
