import type { Output } from "../output.ts";
import { renderBaseline } from "./baseline.ts";
import { renderHtml } from "./html.ts";
import { renderMarkdown } from "./markdown.ts";
import { drawCharts } from "./plots.ts";
import type { Report } from "./schema.ts";

export async function writeReport(report: Report, output: Output): Promise<void> {
  const charts = report.matrix ? drawCharts(report.matrix.cells) : [];
  await output.write("report.json", `${JSON.stringify(report, null, 2)}\n`);
  await output.write("baseline.json", renderBaseline(report));
  await output.write("report.md", renderMarkdown(report));
  await output.write("report.html", await renderHtml(report, charts));
  for (const { file, svg } of charts) await output.write(`plots/${file}`, svg);
}
