import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@fixtures/harness";
import { expect, test } from "vitest";
import { compare, readBaseline } from "../src/report/baseline.ts";
import { reportSchema } from "../src/report/schema.ts";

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
    const run = released();
    expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([]);
    run.matrix.cells[0].tasks.cold.counts.inputTokens += 1;
    expect(compare(reportSchema.parse(run), baseline, 0).check.problems).toEqual([
      expect.stringContaining("direct-40 cold inputTokens"),
    ]);
  },
);
