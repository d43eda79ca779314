import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readLabelledData } from "../src/own/labelled-data.ts";
import { folder, runProbe } from "./helpers.ts";

test.for([
  ["--counts 40,many", '"many" is not a whole number from 10 to 50000'],
  ["--counts 50001", "from 10 to 50000"],
  ["--surfaces meta,direct", "Direct always runs"],
  ["--tolerance some", "Give a percentage"],
  ["--hits 0", "from 1 to 10"],
  [`--hits 1 --baseline ${import.meta.dirname}/../baseline.json`, "Leave out --hits"],
  ["--catalog tools.jsonl", "Give --catalog and --queries together"],
  ["--catalog tools.jsonl --queries queries.jsonl --counts 40", "cannot be used with"],
  ["--baseline missing.json", "missing.json (ENOENT)"],
  ["--baseline out/report.json --output out/", "would overwrite its own baseline"],
  ["--output file/out", "Choose another --output"],
])("%s is refused before any work", async ([args, message]) => {
  const dir = await folder();
  await writeFile(join(dir, "file"), "");
  const { code, output } = await runProbe(args.split(" "), { INIT_CWD: dir });
  expect({ code, output }).toEqual({ code: 2, output: expect.stringContaining(message) });
  expect(output).not.toMatch(/Packing|^\s+at /m);
});

test("an output folder inside the checkout is refused", async () => {
  expect(await runProbe(["--output", "out"], { INIT_CWD: import.meta.dirname })).toEqual({
    code: 2,
    output: expect.stringContaining("must be outside the checkout"),
  });
});

const TOOL = '{"server":"crm","name":"find"}';
const QUERY = `{"query":"find","expected":[${TOOL}]}`;

async function read(catalog: string | Buffer, queries: string) {
  const dir = await folder();
  const files = [join(dir, "catalog.jsonl"), join(dir, "queries.jsonl")] as const;
  await writeFile(files[0], catalog);
  await writeFile(files[1], queries);
  return readLabelledData(...files);
}

test.for([
  ["catalog.jsonl is empty", "\n", QUERY],
  ["catalog.jsonl:3: This is not valid JSON", `${TOOL}\n\n{"server":`, QUERY],
  ["catalog.jsonl:1: name: ", '{"server":"crm"}', QUERY],
  ['catalog.jsonl:2: ["crm","find"] is listed twice', `${TOOL}\n${TOOL}`, QUERY],
  ["catalog.jsonl is not UTF-8", Buffer.from(`\uFEFF${TOOL}`, "utf16le"), QUERY],
  ["queries.jsonl:1: No expected tool is in", TOOL, QUERY.replace("crm", "desk")],
  ["queries.jsonl:1: expected: ", TOOL, '{"query":"find","expected":[]}'],
] as const)("labelled data is refused: %s", async ([message, catalog, queries]) => {
  await expect(read(catalog, queries)).rejects.toThrow(message);
});

test("a byte order mark, CRLF and blank lines change nothing", async () => {
  expect(await read(`\uFEFF${TOOL}\r\n\r\n`, `\r\n${QUERY}\r\n`)).toEqual(await read(TOOL, QUERY));
});

test("servers get distinct names that are safe as file and connection names", async () => {
  const lines = ["crm", "CRM", "../Crm", "eve", "天气"].map((server) =>
    JSON.stringify({ server, name: "find" }),
  );
  const names = (await read(lines.join("\n"), QUERY)).services.map(({ name }) => name);
  expect(new Set(names).size).toBe(5);
  expect(names.filter((name) => !/^[a-z][a-z0-9-]*$/.test(name) || name === "eve")).toEqual([]);
});
