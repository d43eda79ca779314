import { formatValue } from "@internal/probe";
import { sum } from "../statistics.ts";
import { endsOf } from "./figures.ts";
import { isDirect, type Report, type Surface } from "./schema.ts";
import { SET_UPS } from "./set-ups.ts";

/** What a run found, in a few sentences that are made from its figures. */
export function conclusionOf(report: Report): string[] {
  const { checks, endpoint, search } = report;
  const failed = new Set(checks.filter(({ passed }) => !passed).map(({ name }) => name));
  return [
    failed.size > 0 && `What failed: ${[...failed].join(", ")}. The table of checks says why.`,
    ...advice(report),
    endpoint &&
      `The endpoint lists ${formatValue(endpoint.tools)} tools in about ${formatValue(endpoint.counts.listingTokens)} tokens, and has ${formatValue(endpoint.counts.guidanceTokens)} tokens of guidance.`,
    ...(search?.groups ?? [])
      .filter(({ source }) => source === null)
      .flatMap(({ pool, eve, queries, lookup }) => [
        `The pool's search has an expected tool in its first 8 hits for ${percent(pool.at8)} of ${formatValue(queries)} queries, and eve's own for ${percent(eve.at8)}.`,
        lookup &&
          `A lookup takes ${difference(lookup.tools, lookup.direct)} input tokens with a pool than without.`,
      ]),
  ].filter((sentence) => typeof sentence === "string");
}

/** The cheapest set-up for each kind of work. One that wins several is described once. */
function advice({ matrix, longTask = [] }: Report): string[] {
  const contests = [
    contest(
      "the long task",
      longTask.map(({ surface, counts }) => ({ surface, cost: counts.cachedCost })),
    ),
    ...endsOf(matrix?.cells ?? []).map(([size, cells]) =>
      contest(
        `two lookups and a large sum with ${formatValue(size)} tools`,
        cells.map(({ surface, tasks }) => ({
          surface,
          cost: sum(
            Object.values(tasks).map(({ counts }) => counts.cachedCost ?? counts.inputTokens),
          ),
        })),
      ),
    ),
  ].flat();
  return [...Map.groupBy(contests, ({ winner }) => winner)].flatMap(([winner, won]) => {
    const works = new Intl.ListFormat("en").format(won.map(({ work }) => work));
    const opening = won.length === contests.length ? "Use" : `For ${works}, use`;
    return [`${opening} ${SET_UPS[winner].is}.`, won.map(({ margin }) => margin).join(" ")];
  });
}

/** The winner, and how it compares with the best of the other side: with a pool, or without. */
function contest(
  work: string,
  entries: { surface: Surface; cost: number }[],
): { work: string; winner: Surface; margin: string }[] {
  const [first, ...others] = entries.toSorted((a, b) => a.cost - b.cost);
  const rival = others.find(
    ({ surface }) => first && isDirect(surface) !== isDirect(first.surface),
  );
  if (!first || !rival) return [];
  const side = isDirect(rival.surface) ? "eve at its best" : "the cheapest pool";
  const margin = `For ${work}, it costs ${percent(1 - first.cost / rival.cost)} less than ${side}.`;
  return [{ work, winner: first.surface, margin }];
}

function difference(pool: { inputTokens: number }, direct: { inputTokens: number }): string {
  const ratio = pool.inputTokens / direct.inputTokens;
  return `${percent(Math.abs(1 - ratio))} ${ratio > 1 ? "more" : "fewer"}`;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
