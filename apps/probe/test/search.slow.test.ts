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

// A stand-in, to which "harbour tides" means sending money. No word links the two.
const MODEL = `export default {
  specificationVersion: "v4", provider: "test", modelId: "stand-in",
  doEmbed: async ({ values }) => ({
    embeddings: values.map((text) => [/money|^harbour/, /forecast/].map((it) => +it.test(text))),
    warnings: [],
  }),
};`;

test("--catalog and --queries give recall and a lookup's cost", { timeout: 240_000 }, async () => {
  const dir = await folder();
  for (const [name, lines] of Object.entries({ catalog, queries })) {
    await writeFile(join(dir, name), lines.map((line) => JSON.stringify(line)).join("\n"));
  }
  await writeFile(join(dir, "model.mjs"), MODEL);

  const args = ["--catalog", "catalog", "--queries", "queries", "--output", "out"];
  expect(
    await runProbe([...args, "--embedding-model", "model.mjs"], { INIT_CWD: dir }),
  ).toMatchObject({ code: 0, output: expect.stringContaining("Passed") });

  const both = (at1: number, at8: number) => ({ pool: { at1, at8 }, eve: { at1, at8 } });
  const calls = (direct: number, tools: number, unsuggested: number) => ({
    direct: { modelCalls: direct },
    tools: { modelCalls: tools },
    unsuggested: { modelCalls: unsuggested },
  });
  expect((await readReport(join(dir, "out"))).search).toMatchObject({
    tools: 3,
    services: 2,
    groups: [
      { source: null, queries: 4, eve: { at1: 0.5, at8: 0.75 }, pool: { at8: 1 } },
      { source: "first", queries: 2, ...both(1, 1), lookup: calls(3, 2, 3) },
      { source: "second", queries: 1, ...both(0, 1) },
      { source: "missed", queries: 1, eve: { at8: 0 }, pool: { at8: 1 }, lookup: calls(4, 2, 3) },
    ],
  });
});
