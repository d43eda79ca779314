import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, readBaseline, renderBaseline } from "../src/report/baseline.ts";
import type { TaskFigures } from "../src/report/schema.ts";
import { cellOf, folder, matrixOf, reportOf } from "./helpers.ts";

function runWith(change: (task: TaskFigures) => unknown = () => {}) {
  const cell = cellOf("meta", "fixed", 1000);
  change(cell.tasks.cold);
  return reportOf({ matrix: matrixOf(cell) });
}
const before = runWith();

async function saved(text: string) {
  const file = join(await folder(), "saved.json");
  await writeFile(file, text);
  return file;
}

test("an equal run passes, with no change", () => {
  expect(compare(runWith(), before, 0)).toMatchObject({ check: { passed: true }, changes: [] });
});

test.for(Object.keys(cellOf("meta", "fixed", 40).tasks.cold.counts))(
  "one more of %s fails, and is named",
  (name) => {
    const now = runWith(({ counts }) => (counts[name] += 1));
    expect(compare(now, before, 0).check).toMatchObject({
      passed: false,
      problems: [expect.stringContaining(`meta-fixed-1000 cold ${name} went from`)],
    });
  },
);

test.for([
  ["tools/list", "from 1 to 2."],
  ["initialize", "from 0 to 2."],
])("more %s requests fail", ([method, change]) => {
  const now = runWith(({ mcpRequests }) => (mcpRequests[method] = 2));
  expect(compare(now, before, 0).check.problems).toEqual([expect.stringContaining(change)]);
});

test.for([
  [5999, "improvement", true],
  [6060, "tolerated", true],
  [6061, "regression", false],
] as const)("at a tolerance of one percent, 6000 tokens to %i is: %s", ([to, verdict, passed]) => {
  const now = runWith(({ counts }) => (counts.inputTokens = to));
  expect(compare(now, before, 1)).toMatchObject({ check: { passed }, changes: [{ verdict }] });
});

test("a slower turn is reported, and passes", () => {
  const now = runWith(({ turnMs }) => (turnMs.median *= 100));
  expect(compare(now, before, 0)).toMatchObject({
    check: { passed: true },
    changes: [{ verdict: "timing", before: 1300, after: 130_000 }],
  });
});

test("recall fails when it falls, not when it rises", () => {
  const recalling = (at1: number) => {
    const group = { source: null, queries: 10, pool: { at1, at8: 1 }, eve: { at1: 0, at8: 0 } };
    return reportOf({ search: { tools: 10, services: 1, groups: [group] } });
  };
  expect(compare(recalling(0.4), recalling(0.5), 0).check.passed).toBe(false);
  expect(compare(recalling(0.6), recalling(0.5), 0).check.passed).toBe(true);
});

test("only shared cells are compared, and sharing none fails", () => {
  const other = cellOf("native", "fixed", 40);
  const wider = reportOf({ matrix: matrixOf(other, cellOf("meta", "fixed", 1000)) });
  expect(compare(wider, before, 0).check).toMatchObject({
    passed: true,
    subject: expect.stringContaining("3 of 6"),
  });
  expect(compare(reportOf({ matrix: matrixOf(other) }), before, 0).check.passed).toBe(false);
});

test("baseline.json holds no timing, and guards what report.json guards", async () => {
  const now = runWith(({ counts, turnMs }) => {
    counts.modelCalls += 1;
    turnMs.median += 1;
  });
  const verdictsAgainst = async (text: string) => {
    const baseline = await readBaseline(await saved(text), "matrix", 1);
    return compare(now, baseline, 0).changes.map(({ verdict }) => verdict);
  };
  expect(await verdictsAgainst(JSON.stringify(before))).toEqual(["regression", "timing"]);
  expect(await verdictsAgainst(renderBaseline(before))).toEqual(["regression"]);
  expect(renderBaseline(runWith(({ turnMs }) => (turnMs.max += 1)))).toBe(renderBaseline(before));
});

test("a baseline that was saved with a byte order mark and CRLF reads the same", async () => {
  const text = renderBaseline(before);
  const file = await saved(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
  expect(await readBaseline(file, "matrix", 1)).toEqual(JSON.parse(text));
});

test.for([
  [{ version: 2 }, "needs a newer probe"],
  [{ seed: 7 }, "Pass --seed 7"],
  [{ tokenizer: "other" }, "counts tokens in another way"],
  [{ matrix: undefined }, "another kind of run"],
  [{ matrix: { cells: [{ id: 1 }] } }, "matrix.cells[0].id"],
] as const)("a baseline with %j is refused", async ([change, message]) => {
  const file = await saved(JSON.stringify({ ...before, ...change }));
  await expect(readBaseline(file, "matrix", 1)).rejects.toThrow(message);
});
