import { join } from "node:path";
import { exec, ROOT, run } from "@fixtures/harness";
import { isOtherThanPoolServer } from "@internal/helpers";
import { renderTable } from "@internal/probe";
import { DiscoveryError, normalizeToken } from "@toolpool/discovery";
import { CommanderError } from "commander";
import { runLongTask } from "./long-task/run-long-task.ts";
import { runMatrix } from "./matrix/run-matrix.ts";
import { DEFAULT_HITS, type Options, parseOptions, USAGE_ERROR } from "./options.ts";
import { type Output, openOutput } from "./output.ts";
import { readLabelledData } from "./own/labelled-data.ts";
import { probeEndpoint } from "./own/probe-endpoint.ts";
import { probeSearch } from "./own/probe-search.ts";
import { ProbeError } from "./probe-error.ts";
import { startProgress } from "./progress.ts";
import { compare, readBaseline } from "./report/baseline.ts";
import { provenance } from "./report/provenance.ts";
import { ratiosOf, ratioTable } from "./report/ratios.ts";
import type { Findings, Report } from "./report/schema.ts";
import { verdictOf } from "./report/sections.ts";
import { writeReport } from "./report/write-report.ts";
import { Rig } from "./rig/rig.ts";

const secrets: string[] = [];
const redact = (text: string) =>
  secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);

async function measure(
  running: AsyncDisposableStack,
  options: Options & { hits: number },
  output: Output,
): Promise<Findings> {
  const { url, catalog, queries, repeats, only } = options;
  // Also on `running`, which an interrupt disposes of.
  using progress = running.use(startProgress());
  if (url !== undefined) {
    const given = isOtherThanPoolServer(url) ? undefined : process.env.TOOLPOOL_TOKEN;
    const token = given ? normalizeToken(given, "TOOLPOOL_TOKEN") : undefined;
    progress.step("Listing the endpoint");
    return await probeEndpoint(url, token, repeats, options.baseline);
  }
  const labelled = catalog && queries && (await readLabelledData(catalog, queries));
  if (!labelled && options.surfaces.includes("direct+offload")) {
    await exec(ROOT, "jq", "--version").catch(() => {
      throw new ProbeError("direct+offload needs jq. Install it, or leave that out of --surfaces.");
    });
  }
  progress.step("Packing and installing the packages");
  const rig = await Rig.install(running);
  secrets.push(...rig.secrets);
  if (labelled) return await probeSearch(rig, labelled, options, progress);
  const none: Findings = { checks: [] };
  const sizes = only === "long" ? none : await runMatrix(rig, options, output, progress);
  const long = only === "sizes" ? none : await runLongTask(rig, options, output, progress);
  return { ...sizes, ...long, checks: [...sizes.checks, ...long.checks] };
}

async function probe(running: AsyncDisposableStack): Promise<number> {
  const options = parseOptions(process.argv.slice(2));
  const mode = options.url !== undefined ? "endpoint" : options.catalog ? "search" : "matrix";
  const baseline = options.baseline
    ? await readBaseline(options.baseline, mode, options.seed)
    : undefined;
  const hits = options.hits ?? baseline?.hits ?? DEFAULT_HITS;
  if (baseline && baseline.hits !== hits) {
    throw new ProbeError(`${options.baseline} has ${baseline.hits} hits. Leave out --hits.`);
  }
  const output = await openOutput(options.output, redact);
  const findings = await measure(running, { ...options, hits }, output);

  const report: Report = { ...provenance(options.seed, hits), ...findings };
  if (baseline) {
    const { check, changes } = compare(report, baseline, options.tolerance);
    report.checks.push(check);
    report.changes = changes;
  }
  await writeReport(report, output);

  const ratios = ratiosOf(report);
  if (ratios.length > 0) console.log(`${renderTable(ratioTable(ratios))}\n`);
  const failed = report.checks.filter(({ passed }) => !passed);
  for (const { name, subject, problems } of failed) {
    console.log(redact([`FAILED ${name}, ${subject}`, ...problems].join("\n  ")));
  }
  console.log(`${verdictOf(report)} See ${join(output.dir, "report.html")}`);
  return failed.length > 0 ? 1 : 0;
}

await run((running) =>
  probe(running).catch((error: unknown) => {
    // Ctrl-C also stops the children, and what fails because of that is no news.
    if (running.disposed) return USAGE_ERROR;
    // Commander has printed the help or the mistake.
    if (error instanceof CommanderError) return error.exitCode && USAGE_ERROR;
    const isExpected = error instanceof ProbeError || DiscoveryError.is(error);
    console.error(redact(isExpected ? error.message : String((error as Error).stack)));
    return USAGE_ERROR;
  }),
);
