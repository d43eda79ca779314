import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@fixtures/harness";
import { expect, test } from "vitest";
import { compare, readBaseline } from "../src/report/baseline.ts";
import { reportSchema, SCRIPT_VERSION } from "../src/report/schema.ts";
import { longRunOf } from "./helpers.ts";

// Here, and not with the other golden tests, since the command would first run a whole matrix.
const golden = (name: string) => join(ROOT, "fixtures/released/golden/9bc1a83", name);
const released = () => JSON.parse(readFileSync(golden("matrix-report.json"), "utf8"));

test("a released matrix report opens whole", () => {
  expect(reportSchema.parse(released())).toMatchObject(released());
});

test.for(["matrix-baseline.json", "matrix-report.json"])(
  "the released %s still catches a worse count",
  async (name) => {
    const baseline = await readBaseline(golden(name), "matrix", 1);
    expect(baseline.hits).toBe(10);
    const run = released();
    expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([]);
    run.matrix.cells[0].tasks.cold.counts.inputTokens += 1;
    expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([
      expect.stringContaining("direct-40 cold inputTokens"),
    ]);
  },
);

test("a released baseline does not judge a pool's large result, which is now played otherwise", async () => {
  const baseline = await readBaseline(golden("matrix-baseline.json"), "matrix", 1);
  const run = released();
  run.matrix.script = SCRIPT_VERSION;
  const cells = run.matrix.cells.filter(({ tools }: any) => tools === 40).slice(0, 2);
  for (const { tasks } of cells) tasks.large.counts.modelCalls += 1;
  expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([
    expect.stringContaining("direct-40 large modelCalls"),
  ]);
});

test("a released baseline has no cost with a cache and no long task, so it judges neither", async () => {
  const baseline = await readBaseline(golden("matrix-baseline.json"), "matrix", 1);
  const run = { ...released(), longTask: [longRunOf("tools", 100)] };
  run.matrix.cells[0].tasks.cold.counts.cachedCost = 100;
  expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([]);
});
