import { TOKENIZER, worsened } from "@internal/probe";
import { check } from "../matrix/checks.ts";
import { ProbeError } from "../probe-error.ts";
import { parseJson, readText } from "../read-file.ts";
import {
  type Baseline,
  baselineSchema,
  type Change,
  type Check,
  type Report,
  type Timing,
} from "./schema.ts";

export type Mode = "matrix" | "endpoint" | "search";

interface Figure {
  readonly value: number;
  /** `cost` must not rise, and `score` must not fall. A `timing` is only reported. */
  readonly kind: "cost" | "score" | "timing";
}

/** Without timings, so that two runs of the same code write the same file. */
export function renderBaseline(report: Report): string {
  const untimed = (key: string, value: unknown) => (key.endsWith("Ms") ? undefined : value);
  return `${JSON.stringify(baselineSchema.parse(report), untimed, 2)}\n`;
}

/** Read before the run, so that a wrong file costs no time. */
export async function readBaseline(file: string, mode: Mode, seed: number): Promise<Baseline> {
  const baseline = parseJson(await readText(file), baselineSchema, file);
  if (!baseline[mode] && !(mode === "matrix" && baseline.longTask)) {
    throw new ProbeError(`${file} is from another kind of run. Make a baseline with these flags.`);
  }
  if (mode === "matrix" && baseline.seed !== seed) {
    throw new ProbeError(`${file} has another catalog. Pass --seed ${baseline.seed}.`);
  }
  if (baseline.tokenizer !== TOKENIZER) {
    throw new ProbeError(`${file} counts tokens in another way. Make a new baseline.`);
  }
  return baseline;
}

export function compare(
  current: Baseline,
  baseline: Baseline,
  tolerancePercent: number,
): { check: Check; changes: Change[] } {
  const changes: Change[] = [];
  const earlier = figuresOf(baseline);
  if (baseline.matrix?.script !== current.matrix?.script) {
    // The first script read every page of a pool's large result, or knew its shape unseen.
    for (const subject of earlier.keys()) {
      if (/^(?!direct-).* large$/.test(subject)) earlier.delete(subject);
    }
  }
  const shared = [...figuresOf(current)].filter(([subject]) => earlier.has(subject));
  for (const [subject, figures] of shared) {
    for (const [name, { value: after, kind }] of figures) {
      // A method that the baseline never sent was sent no times. A timing or cost may be unknown.
      const isOptional = kind === "timing" || name === "cachedCost";
      const before = earlier.get(subject)?.get(name)?.value ?? (isOptional ? after : 0);
      if (after === before) continue;
      const worseBy = kind === "score" ? before - after : after - before;
      const judged = worsened({ before, worseBy }, tolerancePercent) ? "regression" : "tolerated";
      const verdict = kind === "timing" ? kind : worseBy < 0 ? "improvement" : judged;
      changes.push({ figure: `${subject} ${name}`, before, after, verdict });
    }
  }
  const problems = changes
    .filter(({ verdict }) => verdict === "regression")
    .map(({ figure, before, after }) => `${figure} went from ${before} to ${after}.`);
  if (shared.length === 0) problems.push("The baseline has none of this run's cells.");
  const subject = `${shared.length} of ${figuresOf(current).size} measurements are in the baseline`;
  return { check: check("baseline", subject, problems), changes };
}

/** By subject, then by name. Only a subject that both runs have is compared. */
function figuresOf({
  matrix,
  longTask,
  endpoint,
  search,
}: Baseline): Map<string, Map<string, Figure>> {
  const subjects = new Map<string, Map<string, Figure>>();
  function add(
    subject: string,
    kind: Figure["kind"],
    values: Partial<Record<string, number>>,
  ): void {
    const figures = subjects.get(subject) ?? new Map<string, Figure>();
    for (const [name, value] of Object.entries(values)) {
      if (value !== undefined) figures.set(name, { value, kind });
    }
    subjects.set(subject, figures);
  }
  function addTiming(subject: string, name: string, timing: Timing | undefined): void {
    if (timing) add(subject, "timing", { [name]: timing.median });
  }
  for (const { id, tasks, readAll } of matrix?.cells ?? []) {
    for (const [task, { counts, mcpRequests, turnMs }] of Object.entries({
      ...tasks,
      ...(readAll && { readAll }),
    })) {
      add(`${id} ${task}`, "cost", { ...counts, ...mcpRequests });
      addTiming(`${id} ${task}`, "turnMs", turnMs);
    }
  }
  for (const { surface, counts } of longTask ?? []) add(`${surface} long task`, "cost", counts);
  if (endpoint) {
    add("endpoint", "cost", endpoint.counts);
    addTiming("endpoint", "coldMs", endpoint.coldMs);
    addTiming("endpoint", "warmMs", endpoint.warmMs);
  }
  for (const { source, pool, lookup } of search?.groups ?? []) {
    const subject = source === null ? "all queries" : `source ${source}`;
    add(subject, "score", { "recall@1": pool.at1, "recall@8": pool.at8 });
    if (lookup) add(`${subject}, a lookup's`, "cost", lookup.tools);
  }
  return subjects;
}
