import type { Report } from "./schema.ts";
import { figureColumns, formatValue, type Section, type Table } from "./section.ts";
import { sectionsOf, verdictOf } from "./sections.ts";

/** GitHub-flavoured, for a job summary. */
export function renderMarkdown(report: Report): string {
  const sections = sectionsOf(report).map(renderSection);
  return `${["# Catalog probe", `**${verdictOf(report)}**`, ...sections].join("\n\n")}\n`;
}

export function renderTable(table: Table): string {
  const row = (cells: (string | number)[]) => `| ${cells.map(asText).join(" | ")} |`;
  const rule = row(figureColumns(table).map((isFigure) => (isFigure ? "--:" : "---")));
  return [row(table.head), rule, ...table.rows.map(row)].join("\n");
}

function renderSection({ title, text, table, folded }: Section): string {
  const body = [text && asText(text), table && renderTable(table)].filter(Boolean).join("\n\n");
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
