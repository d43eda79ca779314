import { formatValue } from "@internal/probe";
import type { Cell, Report } from "./schema.ts";

const TASK_WORDS = { cold: "a first lookup", warm: "a second lookup", large: "a large result" };

/** What a run found, in a few sentences that are made from its figures. */
export function conclusionOf({ checks, matrix, endpoint, search }: Report): string[] {
  const failed = new Set(checks.filter(({ passed }) => !passed).map(({ name }) => name));
  return [
    failed.size > 0 && `What failed: ${[...failed].join(", ")}. The table of checks says why.`,
    ...(matrix ? matrixSentences(matrix.cells) : []),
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

/** A pool beside no pool, at the smallest and the largest catalog. */
function matrixSentences(cells: readonly Cell[]): string[] {
  const sizes = cells.map(({ tools }) => tools);
  return [...new Set([Math.min(...sizes), Math.max(...sizes)])].flatMap((size) => {
    const here = cells.filter(({ tools }) => tools === size);
    const direct = here.find(({ surface }) => surface === "direct");
    const pool =
      here.find(({ surface }) => surface === "tools") ??
      here.find(({ surface }) => !surface.startsWith("direct"));
    if (!direct || !pool) return [];
    const costs = (["cold", "warm", "large"] as const).map(
      (task) =>
        `${difference(pool.tasks[task].counts, direct.tasks[task].counts)} for ${TASK_WORDS[task]}`,
    );
    if (pool.readAll && direct.readAll) {
      costs.push(`${difference(pool.readAll.counts, direct.readAll.counts)} for reading all of it`);
    }
    return `With ${formatValue(size)} tools, the input tokens of a pool on the ${pool.surface} surface, against those of no pool, are ${new Intl.ListFormat("en").format(costs)}.`;
  });
}

function difference(pool: { inputTokens: number }, direct: { inputTokens: number }): string {
  const ratio = pool.inputTokens / direct.inputTokens;
  return `${percent(Math.abs(1 - ratio))} ${ratio > 1 ? "more" : "fewer"}`;
}

function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}
