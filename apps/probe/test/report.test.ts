import { parseHTML } from "linkedom";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { conclusionOf } from "../src/report/conclusion.ts";
import { renderHtml } from "../src/report/html.ts";
import { renderMarkdown } from "../src/report/markdown.ts";
import { cellOf, longRunOf, MARKUP, matrixOf, QUOTES, quoting, reportOf } from "./helpers.ts";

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

const cheaper = (cell, by: number) => {
  cell.tasks.cold.counts.inputTokens -= by;
  return cell;
};

test("the advice is in the words of the config, with its margin over eve at its best", () => {
  const matrix = matrixOf(
    cellOf("direct", "direct", 40),
    cheaper(cellOf("tools", "fixed", 40), 1512),
  );
  const longTask = [
    longRunOf("direct", 900),
    longRunOf("direct+code", 800),
    longRunOf("tools", 400),
  ];
  expect(conclusionOf(reportOf({ matrix, longTask }))).toEqual([
    expect.stringMatching(/^Use a pool with "surface": "meta".*poolTools/),
    "For the long task, it costs 50% less than eve at its best. For two lookups and a large sum with 40 tools, it costs 10% less than eve at its best.",
  ]);
});

test("where no pool is cheapest, the advice says so", () => {
  const matrix = matrixOf(
    cellOf("direct", "direct", 40),
    cheaper(cellOf("native", "fixed", 40), 9),
  );
  const longTask = [longRunOf("direct+offload", 300), longRunOf("tools", 400)];
  expect(conclusionOf(reportOf({ matrix, longTask })).join(" ")).toMatch(
    /^For the long task, use no pool.*offloadContent.*25% less than the cheapest pool.*40 tools, use a pool with "surface": "native"/,
  );
});

test("each set-up that ran is explained, and no other", () => {
  const matrix = matrixOf(cellOf("direct", "direct", 40), cellOf("native+code", "fixed", 40));
  const text = renderMarkdown(reportOf({ matrix }));
  expect(text).toContain(
    '| native + code (native+code) | a pool with "surface": "native" and "code": "read"',
  );
  expect(text).not.toContain("poolTools");
});

test("a name cannot reverse the text that follows it in a job summary", () => {
  expect(renderMarkdown(reportOf(quoting("a\u202Eb")))).not.toContain("\u202E");
});
