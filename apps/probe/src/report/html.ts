import { figureColumns, formatValue, type Section, type Table } from "@internal/probe";
import { html, raw } from "hono/html";
import { conclusionOf } from "./conclusion.ts";
import type { Chart } from "./plots.ts";
import type { Report } from "./schema.ts";
import { sectionsOf, verdictOf } from "./sections.ts";

const STYLE = `
  body { font: 15px/1.5 system-ui, sans-serif; color: #1a1a1a; background: white;
    max-width: 1100px; margin: 2rem auto; padding: 0 1rem }
  p { max-width: 80ch; overflow-wrap: anywhere }
  .passed { color: #00693e } .failed { color: #b3261e }
  .plots { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)) }
  .plots svg { width: 100%; max-width: 440px }
  .table { overflow-x: auto }
  table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
  th, td { text-align: left; vertical-align: top; padding: .3rem .6rem; border-bottom: 1px solid #ddd }
  .number { text-align: right } td.number { white-space: nowrap }
  tr:hover td { background: #f3f5f7 }
  @media (max-width: 480px) { th, td { padding: .3rem } }
  td { overflow-wrap: break-word }
  h2 { margin: 2rem 0 .5rem }
  summary { font-weight: 600; cursor: pointer; margin: .75rem 0 }`;

type Html = ReturnType<typeof html>;

/** One file with no script, which asks for nothing else. `html` escapes every value. */
export async function renderHtml(report: Report, charts: readonly Chart[]): Promise<string> {
  const sections = sectionsOf(report);
  const outcome = report.checks.every(({ passed }) => passed) ? "passed" : "failed";
  const plots = html`<h2>Plots</h2>
    <p>A timing is a median, and its thin bar runs from the lowest sample to the highest. Memory is one sample.</p>
    <div class="plots">${charts.map(({ svg }) => raw(svg))}</div>`;
  return String(
    await html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Catalog probe</title>
<style>${raw(STYLE)}</style>
<h1>Catalog probe</h1>
<p class="${outcome}"><strong>${verdictOf(report)}</strong></p>
${conclusionOf(report).map((paragraph) => html`<p>${paragraph}</p>`)}
${sections.map(renderSection)}
${charts.length > 0 && plots}
</html>`,
  );
}

function renderTable(table: Table): Html {
  const kinds = figureColumns(table).map((isFigure) => (isFigure ? "number" : "text"));
  const row = (cells: (string | number)[]) =>
    html`<tr>${cells.map((value, n) => html`<td class="${kinds[n]}">${formatValue(value)}</td>`)}</tr>`;
  return html`<div class="table"><table>
    <tr>${table.head.map((name, n) => html`<th class="${kinds[n]}">${name}</th>`)}</tr>
    ${table.rows.map(row)}
  </table></div>`;
}

function renderSection({ title, text, table, folded }: Section): Html {
  const body = html`${text && html`<p>${text}</p>`}${table && renderTable(table)}`;
  return folded
    ? html`<details><summary>${title}</summary>${body}</details>`
    : html`<h2>${title}</h2>${body}`;
}
