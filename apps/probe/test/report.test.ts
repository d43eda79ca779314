import { parseHTML } from "linkedom";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { renderHtml } from "../src/report/html.ts";
import { renderMarkdown } from "../src/report/markdown.ts";
import { sectionsOf } from "../src/report/sections.ts";
import { cellOf, MARKUP, matrixOf, QUOTES, quoting, reportOf } from "./helpers.ts";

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

test("the lowest surface is named, and timings that overlap are a tie", () => {
  const [meta, native] = [cellOf("meta", "fixed", 40), cellOf("native", "fixed", 40)];
  native.tasks.cold.counts.inputTokens = 4000;
  meta.tasks.large.counts.inputTokens = 3000;
  native.tasks.warm.turnMs = { median: 400, min: 345, max: 500, samples: 3 };
  const matrix = matrixOf(cellOf("direct", "direct", 40), meta, native);
  expect(sectionsOf(reportOf({ matrix }))[0].table?.rows).toEqual([
    [40, "fixed", "Tokens, first lookup", "native", "4,000", "5,040"],
    [40, "fixed", "Tokens, large result", "meta", "3,000", "5,040"],
    [40, "fixed", "Turn ms, second lookup", "meta, native", "340", "340"],
  ]);
});
