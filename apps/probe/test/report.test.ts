import { parseHTML } from "linkedom";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { compareSurfaces } from "../src/report/comparison.ts";
import { renderHtml } from "../src/report/html.ts";
import { renderMarkdown } from "../src/report/markdown.ts";
import { cellOf, MARKUP, QUOTES, quoting, reportOf } from "./helpers.ts";

const oneLine = (text: string) => text.replace(/\s+/g, " ");

describe.for([
  ["report.md", async (report) => `<html>${await marked(renderMarkdown(report))}</html>`],
  ["report.html", (report) => renderHtml(report, [])],
] as const)("%s", ([, render]) => {
  async function elementsOf(text: string) {
    const { document } = parseHTML(await render(reportOf(quoting(text))));
    return [...document.querySelectorAll("*")];
  }

  test.for(MARKUP)("shows %j as text", async (text) => {
    const [elements, plain] = [await elementsOf(text), await elementsOf("plain")];
    expect(elements.map(({ tagName }) => tagName)).toEqual(plain.map(({ tagName }) => tagName));
    const showing = elements.filter(
      ({ tagName, textContent }) =>
        tagName === "TD" && oneLine(textContent).endsWith(oneLine(text)),
    );
    expect(showing).toHaveLength(QUOTES);
  });

  test("says what it does not measure", async () => {
    expect(await render(reportOf({}))).toMatch(/task quality.*Live Vercel admission/);
  });
});

test("the page gives its conclusion in words, then its plots, then its tables", async () => {
  const cells = [cellOf("direct", "direct", 40), cellOf("meta", "fixed", 40)];
  for (const [n, cell] of cells.entries()) {
    const { tasks } = cell;
    cell.readAll = structuredClone(tasks.warm);
    cell.readAll.counts.inputTokens = [1000, 1700][n];
    tasks.cold.counts.inputTokens = [1000, 600][n];
    tasks.large.counts.inputTokens = [1000, 1250][n];
  }
  const report = reportOf({ matrix: { cells, builds: [], overCap: [] } });
  const page = await renderHtml(report, [{ file: "a.svg", svg: "<svg></svg>" }]);
  expect(page.slice(0, page.indexOf("<table"))).toMatch(
    /40% fewer for a first lookup.*25% more for a large result.*70% more for reading all.*<svg>/s,
  );
});

test("the lowest is named, even if it is direct, and timings that overlap are a tie", () => {
  const direct = cellOf("direct", "direct", 40);
  const [meta, native] = [cellOf("meta", "fixed", 40), cellOf("native", "fixed", 40)];
  direct.tasks.cold.counts.inputTokens = 4000;
  meta.tasks.large.counts.inputTokens = 3000;
  direct.tasks.cold.turnMs = { median: 600, min: 351, max: 700, samples: 3 };
  native.tasks.cold.turnMs = { median: 400, min: 345, max: 500, samples: 3 };
  const { rows } = compareSurfaces([direct, meta, native]);
  expect(rows.map((row) => row.join(" | "))).toEqual(
    expect.arrayContaining([
      "Tokens, first lookup | fixed | 40 | 4,000 | 5,040 | 5,040 | direct",
      "Tokens, second lookup | fixed | 40 | 5,040 | 5,040 | 5,040 | a tie",
      "Tokens, large result | fixed | 40 | 5,040 | 3,000 | 5,040 | meta",
      "Turn ms, first lookup | fixed | 40 | 600 (351–700) | 340 (330–350) | 400 (345–500) | meta, native",
    ]),
  );
});

test("a surface that refuses a catalog has no figure there, and does not win", () => {
  const cells = [cellOf("native", "fixed", 40), cellOf("meta", "fixed", 2000)];
  expect(compareSurfaces(cells).rows[1]).toEqual([
    "Tokens, first lookup",
    "fixed",
    2000,
    "–",
    "7,000",
    "meta",
  ]);
});

test("a name cannot reverse the text that follows it in a job summary", () => {
  expect(renderMarkdown(reportOf(quoting("a\u202Eb")))).not.toContain("\u202E");
});
