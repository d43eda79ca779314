import { REDIS_URL, runNode } from "@fixtures/harness";
import { expect, test } from "vitest";

const run = (script: string, ...flags: string[]) =>
  runNode([`${import.meta.dirname}/../src/${script}`, ...flags]);

test("faults under load cause no wrong, lost or doubled result", async () => {
  const { code, output } = await run(
    "soak.ts",
    "--seconds",
    "20",
    ...(REDIS_URL ? ["--redis"] : []),
  );
  expect(code, output).toBe(0);
  const { faults, signIns, succeeded, plans } = JSON.parse(output);
  expect(
    Math.min(...Object.values<number>(faults), signIns, succeeded, plans.writes),
  ).toBeGreaterThan(0);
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
    "--people",
    "20",
    "--many-tools",
    "2000",
  );
  expect(code, output).toBe(0);
  expect(output).toMatch(/requests for a warm call +\| 1\.00 +\| ≤ 1/);
  expect(output).toMatch(/requests for a warm listing +\| 0\.00 +\| ≤ 0/);
  expect(output).toMatch(/warm keyed write +\| [\d.]+ +\| ≤ 50/);
  expect(output).toMatch(/with equal ones +\| [\d.]+ +\| ≤ 1.2/);
  expect(output).toMatch(/warm program ÷ a call's +\| [\d.]+ +\| ≤ 10/);
  expect(output).toMatch(/personal call ÷ a shared one's +\| [\d.]+ +\| ≤ 1.1/);
  expect(output).toMatch(/One file, saved catalogs .*\| 0 /);
  expect(output).toMatch(/bystander's failed calls +\| 0\.00 +\| ≤ 0/);
}, 600_000);
