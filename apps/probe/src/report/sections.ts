import { formatValue, type Section } from "@internal/probe";
import { CACHE } from "../matrix/prompt-cache.ts";
import { longTaskSections } from "./long-task-sections.ts";
import { cellSections, matrixSections } from "./matrix-sections.ts";
import { endpointSections, lookupSections, searchSection } from "./own-sections.ts";
import { type Ratio, ratiosOf, ratioTable } from "./ratios.ts";
import type { Change, Check, Report, Surface } from "./schema.ts";
import { namesSection } from "./set-ups.ts";

const CLAIMS: Record<Check["name"], string> = {
  answers: "Each answer is right, and was in what the model read",
  listing: "A native listing holds exactly the service tools and the pool's own",
  cap: "One tool past the cap, native refuses and meta serves",
  isolation: "Concurrent calls and sessions get their own results",
  paging: "The pages hold the whole result, from one service call",
  guidance: "Guidance reaches every model call, fetched at most once a turn",
  cache: "Within a conversation, the tools and system text stay the same, and history only grows",
  secrecy: "No credential is in an event, a model input or a log",
  coverage: "Every service was searched",
  health: "Every service that needs no sign-in answers, and there are tools",
  catalog: "No tool of the baseline is lost, or has changed between read and write",
  baseline: "No byte, token, request or recall figure is worse than the baseline",
};

export function verdictOf({ checks, endpoint }: Report): string {
  const failed = checks.filter(({ passed }) => !passed).length;
  const unseen = endpoint?.notChecked?.length ?? 0;
  if (failed === 0 && unseen > 0) {
    return `Nothing failed. Services that could not be checked: ${unseen}.`;
  }
  if (checks.length === 0) return "Measured, with nothing to check.";
  return failed > 0
    ? `Failed: ${failed} of ${checks.length} checks.`
    : `Passed: ${checks.length} of ${checks.length} checks.`;
}

/** The report's content, for Markdown and HTML alike. */
export function sectionsOf(report: Report): Section[] {
  const { checks, changes, matrix, longTask, endpoint, search } = report;
  const ratios = ratiosOf(report);
  const measured = [...(matrix?.cells ?? []), ...(longTask ?? [])].map(({ surface }) => surface);
  const surfaces = new Set<Surface>(search ? ["direct", "tools"] : measured);
  const judged = [
    ...(checks.length > 0 ? [checkSection(checks)] : []),
    ...(changes ? changeSections(changes) : []),
  ];
  const hasFailed = checks.some(({ passed }) => !passed);
  return [
    ...(hasFailed ? judged : []),
    ...(ratios.length > 0 ? [ratioSection(ratios)] : []),
    ...(surfaces.size > 0 ? [namesSection([...surfaces])] : []),
    ...(longTask ? longTaskSections(longTask) : []),
    ...(matrix ? matrixSections(matrix) : []),
    ...(endpoint ? endpointSections(endpoint) : []),
    ...(search ? [searchSection(search), ...lookupSections(search)] : []),
    ...(hasFailed ? [] : judged),
    ...(matrix ? cellSections(matrix) : []),
    methodSection(report),
    {
      title: "Not measured",
      text: "A live model's task quality: the model here is a script, which never picks a wrong tool and takes no time to think. Live Vercel admission: the agent holds a static token.",
    },
  ];
}

function describeHardware({ cores, cpu, memoryBytes, os }: Report["hardware"]): string {
  return `${cores} × ${cpu}, ${Math.round(memoryBytes / 2 ** 30)} GiB, ${os}`;
}

function ratioSection(ratios: readonly Ratio[]): Section {
  return {
    title: "The default pool against eve at its best",
    text: `eve at its best is the cheapest for that row of its set-ups that ran, and a ratio under 1 favours the pool. Tokens are the model's input, summed over its calls. A cost is those tokens with a prompt cache: ${CACHE.read} for each one read from it, ${CACHE.write} for each one written, and 1 in a call of under ${formatValue(CACHE.minTokens)}.`,
    table: ratioTable(ratios),
  };
}

function checkSection(checks: readonly Check[]): Section {
  const rows = [...Map.groupBy(checks, ({ name }) => name)].flatMap(([name, runs]) => {
    const failed = runs.filter(({ passed }) => !passed);
    const where =
      runs.length === 1
        ? runs.map(({ subject }) => subject).join()
        : `${runs.length} ${name === "coverage" ? "searches" : "runs"}`;
    if (failed.length === 0) return [[CLAIMS[name], "passed", where]];
    return failed.map((run) => [
      CLAIMS[name],
      "FAILED",
      `${run.subject}: ${run.problems.join(" ")}`,
    ]);
  });
  return { title: "Checks", table: { head: ["Claim", "Result", "Where"], rows } };
}

function changeSections(changes: readonly Change[]): Section[] {
  const table = (some: Change[]) =>
    some.length === 0
      ? { text: "No count changed." }
      : {
          table: {
            head: ["Figure", "Baseline", "Now", "Verdict"],
            rows: some.map(({ figure, before, after, verdict }) => [
              figure,
              before,
              after,
              verdict,
            ]),
          },
        };
  const { timings = [], counts = [] } = Object.groupBy(changes, ({ verdict }) =>
    verdict === "timing" ? "timings" : "counts",
  );
  return [
    { title: "Against the baseline", ...table(counts) },
    ...(timings.length > 0
      ? [
          {
            title: "Timings against the baseline, which never fail a run",
            folded: true,
            ...table(timings),
          },
        ]
      : []),
  ];
}

function methodSection({
  hardware,
  versions,
  seed,
  hits,
  endpoint,
  tokenizer,
  createdAt,
  seconds,
}: Report): Section {
  return {
    title: "This run",
    text: `Timings are a median, with the lowest and highest in brackets. Tokens are an estimate by ${tokenizer}; a turn's are summed over its model calls.`,
    table: {
      head: ["What", "Value"],
      rows: [
        ["Finished", `${createdAt}, after ${seconds} s`],
        ["Hardware", describeHardware(hardware)],
        ["Seed", String(seed)],
        ...(endpoint ? [] : [["Hits asked of a search", String(hits)]]),
        ...Object.entries(versions),
      ],
    },
  };
}
