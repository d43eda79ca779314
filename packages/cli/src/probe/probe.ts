import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { parsePercent, TOKENIZER } from "@internal/probe";
import { CommandError, EXIT } from "../command-error.ts";
import type { TargetOptions } from "../inspect/target.ts";
import { counted, report as print } from "../output.ts";
import { type Check, type Report, readBaseline, VERSION } from "./formats.ts";
import { readQueries } from "./queries.ts";
import { runChecks } from "./run-checks.ts";
import { openSubjects } from "./subjects.ts";
import { RESULT_WORDS, removeReport, subjectOf, writeReport } from "./write-report.ts";

export interface ProbeOptions extends TargetOptions {
  readonly output: string;
  readonly baseline?: string;
  readonly queries?: string;
  readonly tolerance: string;
}

/** Checks a config's pools or a live one, against a baseline if there is one, and writes a report. */
export async function probe(options: ProbeOptions): Promise<void> {
  refuseOverwrite(options);
  removeReport(options.output);
  const tolerance = parsePercent(options.tolerance);
  if (tolerance === undefined) throw new CommandError("--tolerance is a percentage, such as 2.5.");
  const baseline = options.baseline === undefined ? undefined : readBaseline(options.baseline);
  const queries = options.queries === undefined ? [] : readQueries(options.queries);

  await using subjects = await openSubjects(options);
  const names = [...subjects.pools.keys()];
  if (baseline && !subjects.areAll && !names.some((name) => baseline.of(name))) {
    throw new CommandError(
      `${options.baseline} has no pool "${names[0]}". Its pools are: ${baseline.names.join(", ")}.`,
    );
  }
  const { problem, ...findings } = await runChecks(subjects, { baseline, queries, tolerance });
  const report: Report = {
    version: VERSION,
    tokenizer: TOKENIZER,
    createdAt: new Date().toISOString(),
    ok: findings.checks.every(({ result }) => result !== "failed"),
    verdict: verdictOf(findings.checks),
    ...findings,
  };
  writeReport(report, options.output);
  print(report, describe(report, options), options);
  if (!report.ok) process.exitCode = problem?.exitCode ?? EXIT.incomplete;
}

/** Otherwise a failed run would become the next run's baseline. */
function refuseOverwrite({ baseline, output }: ProbeOptions): void {
  if (baseline === undefined || !existsSync(baseline)) return;
  const written = ["report.json", "baseline.json"].map((name) => join(output, name));
  if (written.some((file) => existsSync(file) && realpathSync(file) === realpathSync(baseline))) {
    throw new CommandError(
      `This run would overwrite its own baseline. Copy ${baseline} elsewhere, or choose another --output.`,
    );
  }
}

function verdictOf(checks: readonly Check[]): string {
  const { failed, not_checked: skipped } = Object.groupBy(checks, ({ result }) => result);
  const all = counted(checks.length, "check");
  if (failed) return `Failed: ${failed.length} of ${all}.`;
  if (skipped) return `Nothing failed, with ${skipped.length} of ${all} not checked.`;
  return `Passed: ${checks.length} of ${all}.`;
}

function describe({ checks, misses, verdict, ok }: Report, options: ProbeOptions): string[] {
  const made = join(options.output, "baseline.json");
  const next = `To guard against change, commit a copy of ${made} and pass it as --baseline.`;
  return [
    ...checks.map(
      (check) =>
        `${RESULT_WORDS[check.result].padEnd(13)}${check.pool}, ${subjectOf(check)}: ${check.detail}`,
    ),
    ...misses.map(
      ({ pool, query, expected }) =>
        `${"missed".padEnd(13)}${pool}, "${query}" does not find ${expected.join(" or ")}`,
    ),
    "",
    `${verdict} See ${join(options.output, "report.md")}`,
    ...(ok && options.baseline === undefined ? [next] : []),
  ];
}
