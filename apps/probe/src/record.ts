// Copies a passed run into the checkout: the baseline for CI, the plot and the docs' figures.
import { writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { ROOT } from "@fixtures/harness";
import { USAGE_ERROR } from "./options.ts";
import { ProbeError } from "./probe-error.ts";
import { parseJson, readText } from "./read-file.ts";
import { recordedFiles } from "./report/recorded-files.ts";
import { reportSchema } from "./report/schema.ts";

try {
  const dir = process.argv.slice(2).find((arg) => !arg.startsWith("--"));
  if (!dir) throw new ProbeError("Give the --output folder of a probe:catalog run.");
  const file = resolve(process.env.INIT_CWD ?? ".", dir, "report.json");
  const report = parseJson(await readText(file), reportSchema, file);
  const page = await readText(join(ROOT, "docs/measurements.md"));
  for (const [path, text] of Object.entries(recordedFiles(report, page))) {
    await writeFile(join(ROOT, path), text);
    console.log(`Wrote ${path}`);
  }
} catch (error) {
  if (!(error instanceof ProbeError)) throw error;
  console.error(error.message);
  process.exitCode = USAGE_ERROR;
}
