import { runNode } from "@fixtures/harness";
import { expect, test } from "vitest";

const run = (script: string, ...flags: string[]) =>
  runNode([`${import.meta.dirname}/../src/${script}`, ...flags]);

test("services that are killed under load cause no wrong, lost or doubled result", async () => {
  const { code, output } = await run("soak.ts", "--seconds", "30");
  expect(code, output).toBe(0);
  const { kills, succeeded, unknown } = JSON.parse(output);
  expect(Math.min(kills, succeeded, unknown)).toBeGreaterThan(0);
}, 300_000);

test("the benchmark runs, and counts one service request for a call and none for a listing", async () => {
  const { code, output } = await run(
    "bench.ts",
    "--rounds",
    "1",
    "--calls",
    "20",
    "--memory-calls",
    "100",
  );
  expect(code, output).toBe(0);
  expect(output).toMatch(/requests for a warm call ≤ 1 +\| 1\.00/);
  expect(output).toMatch(/requests for a warm listing ≤ 0 +\| 0\.00/);
  expect(output).toMatch(/warm program ÷ a call's ≤ 10 +\| \d/);
}, 600_000);
