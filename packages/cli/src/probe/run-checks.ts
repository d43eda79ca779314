import { judgeOffer } from "@internal/probe";
import { Problem } from "../inspect/problem.ts";
import { compare, compareRecall, listed, notChecked } from "./compare.ts";
import type { Baseline, Check, Miss, PoolFigures } from "./formats.ts";
import { awaitsSignIn, type Measured, measure } from "./measure.ts";
import { nameOf, type Query } from "./queries.ts";
import type { Subjects } from "./subjects.ts";

interface Guard {
  readonly baseline: Baseline | undefined;
  readonly queries: readonly Query[];
  readonly tolerance: number;
}

export interface Findings {
  readonly checks: Check[];
  readonly misses: Miss[];
  readonly pools: PoolFigures[];
  /** Why the first pool that did not answer gave none. */
  readonly problem: Problem | undefined;
}

const ANY_POOL = "*";

/** Measures and judges each pool. One that does not answer fails, and the others go on. */
export async function runChecks(subjects: Subjects, guard: Guard): Promise<Findings> {
  const checks: Check[] = [];
  const measured: Measured[] = [];
  let problem: Problem | undefined;
  for (const [pool, target] of subjects.pools) {
    try {
      const found = await measure(pool, target, guard.queries, subjects.areLive);
      const now = { ...found, inventory: subjects.adjust(found.inventory) };
      measured.push(now);
      checks.push(...(await judgePool(now, subjects, guard)).map((one) => ({ pool, ...one })));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      problem ??= error;
      checks.push({ pool, name: "pool", result: "failed", detail: `${error.detail} ${error.fix}` });
    }
  }
  for (const pool of subjects.areAll ? (guard.baseline?.names ?? []) : []) {
    if (subjects.pools.has(pool)) continue;
    checks.push({ pool, name: "pool", result: "failed", detail: "It is no longer in the config." });
  }
  const strays = problem ? { checks: [], misses: [] } : judgeStrays(measured, subjects, guard);
  return {
    checks: [...checks, ...strays.checks],
    misses: [...measured.flatMap(({ misses }) => misses), ...strays.misses],
    pools: measured.map(({ figures }) => figures),
    problem,
  };
}

async function judgePool(
  now: Measured,
  subjects: Subjects,
  { baseline, tolerance }: Guard,
): Promise<Omit<Check, "pool">[]> {
  const checks: Omit<Check, "pool">[] = [{ name: "pool", ...judgeOffer(now.inventory) }];
  for (const service of now.inventory.services) {
    checks.push({ name: "service", service: service.name, ...(await subjects.judge(service)) });
  }
  const { storeProblem } = now.inventory;
  if (storeProblem) checks.push({ name: "store", result: "failed", detail: storeProblem });
  const problems = now.inventory.settingProblems;
  if (problems) {
    const detail = problems.join(" ") || "No pin or tool setting misses its tool.";
    checks.push({ name: "settings", result: problems.length > 0 ? "failed" : "passed", detail });
  }
  const before = baseline?.of(now.figures.name);
  if (before) checks.push(...compare(now, before, tolerance));
  else if (baseline) checks.push({ name: "tools", ...notChecked("It is not in the baseline.") });
  const recall = compareRecall(now, before);
  return recall ? [...checks, { name: "recall", ...recall }] : checks;
}

/** The queries that no pool searched for. Unless a sign-in hides their tools, those are gone or misspelt. */
function judgeStrays(
  measured: readonly Measured[],
  { pools, areAll }: Subjects,
  { queries }: Guard,
): Pick<Findings, "checks" | "misses"> {
  const claimed = new Set(measured.flatMap((pool) => pool.claimed));
  const searched = new Set(
    measured.flatMap(({ figures }) => figures.queries ?? []).map(({ query }) => query),
  );
  const { hidden = [], unknown = [] } = Object.groupBy(queries, (one) => {
    if (!areAll && one.pool !== undefined && !pools.has(one.pool)) return "elsewhere";
    if (claimed.has(one) && searched.has(one.query)) return "searched";
    if (measured.some(({ inventory }) => awaitsSignIn(one, inventory))) return "hidden";
    return claimed.has(one) ? "native" : "unknown";
  });
  const names = (some: Query[]) =>
    listed([...new Set(some.flatMap((q) => q.expected.map(nameOf)))]);
  const check = { pool: ANY_POOL, name: "recall" } as const;
  const checks: Check[] = [];
  if (hidden.length > 0) {
    checks.push({ ...check, ...notChecked(`These tools need a sign-in: ${names(hidden)}.`) });
  }
  if (unknown.length > 0) {
    const detail = `Queries expect tools that no probed pool has: ${names(unknown)}. Check these names, and each query's "pool".`;
    checks.push({ ...check, result: "failed", detail });
  }
  const misses = unknown.map(({ pool = ANY_POOL, query, expected }) => ({
    pool,
    query,
    expected: expected.map(nameOf),
    found: [],
  }));
  return { checks, misses };
}
