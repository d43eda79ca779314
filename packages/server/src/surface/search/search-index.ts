import type { SearchDocument } from "./fields.ts";
import { buildPostings, type Postings } from "./postings.ts";
import { type Concept, readQuery } from "./read-query.ts";

interface SearchOptions {
  readonly limit: number;
  readonly server?: string | undefined;
}

export interface SearchIndex {
  /** The positions of the documents that match, best first. */
  search(query: string, options: SearchOptions): number[];
}

// Of two tools with the query's words, the one whose name has no others is the likelier.
const NAME_COVERAGE_BONUS = 0.5;
const EXACT_NAME_BONUS = 1e6;

export function createSearchIndex(documents: readonly SearchDocument[]): SearchIndex {
  const postings = buildPostings(documents);
  const byName = Map.groupBy(documents.keys(), (position) =>
    documents[position]?.name.toLowerCase(),
  );

  return {
    search(query, { limit, server }) {
      const scores = score(readQuery(query, postings), postings, documents.length);
      for (const position of byName.get(query.trim().toLowerCase()) ?? []) {
        scores[position] = (scores[position] ?? 0) + EXACT_NAME_BONUS;
      }
      return best(scores, limit, (position) => !server || documents[position]?.server === server);
    },
  };
}

function score(concepts: readonly Concept[], { byTerm }: Postings, count: number): Float64Array {
  const totals = new Float64Array(count);
  const coverage = new Float64Array(count);
  const soFar = new Float64Array(count);
  for (const concept of concepts) {
    soFar.fill(0);
    for (const [term, weight] of concept) {
      const { tools = [], scores = [], nameShares = [] } = byTerm.get(term) ?? {};
      for (let index = 0; index < tools.length; index += 1) {
        const tool = tools[index] ?? 0;
        // A concept counts once, by its best term: five synonyms are not five matches.
        const gain = Math.max(0, weight * (scores[index] ?? 0) - (soFar[tool] ?? 0));
        soFar[tool] = (soFar[tool] ?? 0) + gain;
        totals[tool] = (totals[tool] ?? 0) + gain;
        coverage[tool] = (coverage[tool] ?? 0) + weight * (nameShares[index] ?? 0);
      }
    }
  }
  return totals.map(
    (total, tool) => total * (1 + NAME_COVERAGE_BONUS * Math.min(1, coverage[tool] ?? 0)),
  );
}

/** The top few without sorting the rest. Ties keep the catalog's order. */
function best(
  scores: Float64Array,
  limit: number,
  isWanted: (position: number) => boolean,
): number[] {
  const top: { position: number; value: number }[] = [];
  let floor = 0;
  scores.forEach((value, position) => {
    if (value <= floor || !isWanted(position)) return;
    top.splice(top.findLastIndex((hit) => hit.value >= value) + 1, 0, { position, value });
    if (top.length > limit) top.pop();
    floor = top[limit - 1]?.value ?? 0;
  });
  return top.map(({ position }) => position);
}
