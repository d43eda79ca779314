import { readdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@fixtures/harness";
import { expect, test } from "vitest";
import { readBaseline } from "../src/probe/formats.ts";
import { probe } from "../src/probe/probe.ts";
import { readQueries } from "../src/probe/queries.ts";
import { folder } from "./setup.ts";

const golden = (name: string) => join(ROOT, "fixtures/released/golden/9bc1a83", name);
const saved = async (content: string | Buffer | object) =>
  join((await folder({ "baseline.json": content })).path, "baseline.json");

test.for(["endpoint-baseline.json", "endpoint-report.json"])("the released %s opens", (name) => {
  expect(readBaseline(golden(name)).of("main")?.tokens).toEqual({ listing: 141, guidance: 4 });
});

test("a baseline of another kind, or of a newer probe, is refused", async () => {
  expect(() => readBaseline(golden("matrix-baseline.json"))).toThrow(/of a pool's probe/);
  const newer = await saved({ version: 2, pools: [] });
  expect(() => readBaseline(newer)).toThrow(/newer probe/);
});

test("a run does not overwrite its own baseline", async () => {
  const baseline = await saved({ version: 1, tokenizer: "o200k_base", pools: [] });
  const options = { baseline, output: join(baseline, ".."), tolerance: "5" };
  await expect(probe(options as any)).rejects.toThrow(/overwrite its own baseline/);
});

test("queries open as PowerShell saves them, and a bad line is named", async () => {
  const good = '{"query":"who","expected":"crm__find"}\r\n\r\n';
  expect(readQueries(await saved(Buffer.from(`\uFEFF${good}`, "utf16le")))).toEqual([
    { query: "who", expected: ["crm__find"] },
  ]);
  const bad = await saved(`${good}{"query":"what"}`);
  expect(() => readQueries(bad)).toThrow(/:3: "expected" is missing/);
});

test("a damaged baseline is refused with the field's name", async () => {
  const file = await saved({ version: 1, tokenizer: "o200k_base", pools: [{ name: "main" }] });
  expect(() => readBaseline(file)).toThrow('"pools.0.tokens" is missing or wrong');
});

test("a run that cannot start leaves no earlier verdict behind", async () => {
  const { path } = await folder({ "report.md": "Passed", "report.json": {}, "notes.txt": "" });
  const options = { baseline: join(path, "gone.json"), output: path, tolerance: "5" };
  await expect(probe(options as any)).rejects.toThrow(/gone.json/);
  expect(readdirSync(path)).toEqual(["notes.txt"]);
});
