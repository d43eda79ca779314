import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, readReport, runProbe } from "./helpers.ts";

const catalog = [
  { server: "Weather API", name: "get_forecast", description: "Tomorrow's forecast for a city." },
  { server: "Weather API", name: "get_tides", description: "Tides at a harbour." },
  // A name that the pool cannot publish as it is.
  { server: "@acme/bank", name: "money.send", description: "Wire money to an account." },
];
const queries = [
  { query: "forecast for a city", expected: [catalog[0]], source: "first" },
  { query: "wire money", expected: [catalog[2]], source: "first" },
  { query: "forecast city tomorrow harbour", expected: [catalog[1]], source: "second" },
  { query: "harbour tides", expected: [catalog[2]], source: "missed" },
];

test("--catalog and --queries give both searches' recall", { timeout: 240_000 }, async () => {
  const dir = await folder();
  for (const [name, lines] of Object.entries({ catalog, queries })) {
    await writeFile(join(dir, name), lines.map((line) => JSON.stringify(line)).join("\n"));
  }

  const args = ["--catalog", "catalog", "--queries", "queries", "--output", "out"];
  expect(await runProbe(args, { INIT_CWD: dir })).toMatchObject({ code: 0 });

  const both = (at1: number, at8: number) => ({ pool: { at1, at8 }, eve: { at1, at8 } });
  expect((await readReport(join(dir, "out"))).search).toEqual({
    tools: 3,
    services: 2,
    groups: [
      { source: null, queries: 4, ...both(0.5, 0.75) },
      { source: "first", queries: 2, ...both(1, 1) },
      { source: "second", queries: 1, ...both(0, 1) },
      { source: "missed", queries: 1, ...both(0, 0) },
    ],
  });
});
