import { setImmediate as nextTurn } from "node:timers/promises";
import { inSlices } from "../../core/heavy-work.ts";
import { FIELD_WEIGHTS, type Field, fieldsOf, type SearchDocument } from "./fields.ts";
import { termOf } from "./words.ts";

/** The tools that hold one term, and what that is worth to each. */
export interface Posting {
  readonly tools: number[];
  /** The tool's BM25F score for the term, before the term's rarity is counted. */
  readonly scores: number[];
  /** The share of the tool's name that the term makes up. */
  readonly nameShares: number[];
  /** How many services those tools belong to. */
  services: number;
}

/** The index of some tools. It depends on no others, so any pool that has them can use it. */
export interface Postings {
  readonly documents: readonly SearchDocument[];
  readonly services: number;
  readonly byTerm: ReadonlyMap<string, Posting>;
  /** Positions, by the tool's name in lower case. */
  readonly byName: ReadonlyMap<string, readonly number[]>;
  /** Every word as it was written, by its first letter. */
  readonly spellings: ReadonlyMap<string, readonly string[]>;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;
// In words, over public servers' tools. A service's own average would not compare with another's.
const USUAL_LENGTHS = { name: 3, server: 3, summary: 7, description: 21, parameters: 21 };
const FIELDS = Object.keys(FIELD_WEIGHTS) as Field[];

/**
 * Indexes tools a few milliseconds at a time, so that other requests do not wait. A service's tools
 * must stand together.
 *
 * @example (await buildPostings(documents)).byTerm.get("invoic")?.tools // [0, 4]
 */
export async function buildPostings(documents: readonly SearchDocument[]): Promise<Postings> {
  const terms = new Map<string, string>();
  const termFor = (word: string) => {
    const term = terms.get(word) ?? termOf(word);
    terms.set(word, term);
    return term;
  };
  const byTerm = new Map<string, Posting>();
  // A pool may index hundreds of small services in a row, none of which fills a slice.
  await nextTurn();
  await inSlices(documents.entries(), ([position, document]) => {
    const tool = fieldsOf(document, termFor);
    for (const [term, frequency] of weightedFrequencies(tool)) {
      const posting = byTerm.get(term) ?? { tools: [], scores: [], nameShares: [], services: 0 };
      byTerm.set(term, posting);
      if (documents[posting.tools.at(-1) ?? -1]?.server !== document.server) posting.services += 1;
      posting.tools.push(position);
      posting.scores.push(frequency / (frequency + SATURATION));
      posting.nameShares.push(tool.name.includes(term) ? 1 / tool.name.length : 0);
    }
  });
  return {
    documents,
    services: new Set(documents.map(({ server }) => server)).size,
    byTerm,
    byName: Map.groupBy(documents.keys(), (at) => documents[at]?.name.toLowerCase() ?? ""),
    spellings: Map.groupBy(terms.keys(), (word) => word.charAt(0)),
  };
}

function weightedFrequencies(tool: Record<Field, string[]>): Map<string, number> {
  const frequencies = new Map<string, number>();
  for (const field of FIELDS) {
    const relativeLength = tool[field].length / USUAL_LENGTHS[field];
    const weight = FIELD_WEIGHTS[field] / (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
    for (const term of tool[field]) frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
  }
  return frequencies;
}
