import { expect, test } from "vitest";
import { ratiosOf } from "../src/report/ratios.ts";
import { cellOf, longRunOf, matrixOf } from "./helpers.ts";

test("each ratio is against whichever of eve's set-ups is cheapest at that measure", () => {
  const cells = [
    cellOf("direct", "direct", 40),
    cellOf("direct+offload", "direct", 40),
    cellOf("meta", "fixed", 40),
    cellOf("tools", "fixed", 40),
  ];
  cells[0].tasks.cold.counts.inputTokens = 5000;
  cells[1].tasks.warm.counts.inputTokens = 1000;
  cells[2].tasks.cold.counts.inputTokens = 1;
  const longTask = [
    longRunOf("direct", 900),
    longRunOf("direct+code", 800),
    longRunOf("tools", 400),
  ];
  longTask[0].counts.resultTokens = 700;

  expect(ratiosOf({ matrix: matrixOf(...cells), longTask })).toEqual([
    { label: "Tokens of real results", pool: 400, eve: 700, best: "direct" },
    { label: "The long task's cost, with a cache", pool: 400, eve: 800, best: "direct+code" },
    { label: "The long task's tokens, with no cache", pool: 400, eve: 800, best: "direct+code" },
    { label: "Tokens of one lookup, 40 tools", pool: 5040, eve: 5000, best: "direct" },
    { label: "Tokens of two lookups, 40 tools", pool: 10_080, eve: 6040, best: "direct+offload" },
  ]);
});
