import { figureColumns, formatValue, type Section, type Table } from "./section.ts";

/**
 * GitHub-flavoured, for a job summary. `lead` is the verdict, and any paragraphs after it.
 *
 * @example renderMarkdown("Pool probe", ["Passed."], [{ title: "Checks", table }])
 */
export function renderMarkdown(
  title: string,
  [verdict, ...more]: readonly [string, ...string[]],
  sections: readonly Section[],
): string {
  const lead = [`# ${title}`, `**${asText(verdict)}**`, ...more.map(asText)];
  return `${[...lead, ...sections.map(renderSection)].join("\n\n")}\n`;
}

/** @example renderTable({ head: ["Pool", "Tools"], rows: [["main", 3]] }) */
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
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim()
    .replace(/[\\`*_[\]|~$]|:(?=\/\/)|(?<=www)\./gi, "\\$&")
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}
