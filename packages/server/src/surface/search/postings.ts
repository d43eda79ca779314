import { setImmediate as nextTurn } from "node:timers/promises";
import { loadLexicon } from "@internal/lexicon";
import { deprecationOf } from "../../catalog/deprecation.ts";
import { inSlices } from "../../core/event-loop.ts";
import { FIELD_WEIGHTS, type Field, fieldsOf, type SearchDocument } from "./fields.ts";
import { runsOf, termOf, wordsInRun } from "./words.ts";

/** The tools that hold one term, and what that is worth to each. */
export interface Posting {
  readonly tools: number[];
  /** The tool's BM25F score for the term, before the term's rarity is counted. */
  readonly scores: number[];
  /** The share of the tool's name that the term makes up. */
  readonly nameShares: number[];
}

/** The index of some tools. It depends on no others, so any pool that has them can use it. */
export interface Postings {
  readonly documents: readonly SearchDocument[];
  readonly byTerm: ReadonlyMap<string, Posting>;
  /** Positions, by the tool's name in lower case. */
  readonly byName: ReadonlyMap<string, readonly number[]>;
  /** Every word as it was written, by its first letter. */
  readonly spellings: ReadonlyMap<string, readonly string[]>;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;
// In words, over public servers' tools. A service's own average would not compare with another's.
const USUAL_LENGTHS = {
  name: 3,
  server: 3,
  summary: 7,
  description: 21,
  examples: 21,
  parameters: 21,
};
// Low enough to put a tool below its successor, whose name often has one more word.
const DEPRECATED_WEIGHT = 0.5;
const FIELDS = Object.keys(FIELD_WEIGHTS) as Field[];

/**
 * Indexes tools a few milliseconds at a time, so that other requests do not wait.
 *
 * @example (await buildPostings(documents)).byTerm.get("invoic")?.tools // [0, 4]
 */
export async function buildPostings(documents: readonly SearchDocument[]): Promise<Postings> {
  const words = new Set<string>();
  const termsOf = termReader(words);
  const byTerm = new Map<string, Posting>();
  const byName = new Map<string, number[]>();
  // A search does not wait, so it needs the lexicon as soon as it has an index.
  await loadLexicon();
  // A pool may index hundreds of small services in a row, none of which fills a slice.
  await nextTurn();
  await inSlices(documents.entries(), ([position, document]) => {
    const tool = fieldsOf(document, termsOf);
    const name = document.name.toLowerCase();
    // A spread would leave room for sixteen more, for each tool.
    byName.set(name, (byName.get(name) ?? []).concat(position));
    const weight = deprecationOf(document) ? DEPRECATED_WEIGHT : 1;
    weightedFrequencies(tool).forEach((frequency, term) => {
      let posting = byTerm.get(term);
      if (!posting) {
        posting = { tools: [], scores: [], nameShares: [] };
        byTerm.set(term, posting);
      }
      posting.tools.push(position);
      posting.scores.push((weight * frequency) / (frequency + SATURATION));
      posting.nameShares.push(tool.name.includes(term) ? 1 / tool.name.length : 0);
    });
  });
  const spellings = Map.groupBy(words, (word) => word.charAt(0));
  return { documents, byTerm, byName, spellings };
}

/** Gives a text's terms, and adds its words to `seen`. Tools repeat their words, so each is stemmed once. */
function termReader(seen: Set<string>): (text: string) => string[] {
  const known = new Map<string, string[]>();
  const learn = (run: string) => {
    const words = wordsInRun(run);
    for (const word of words) seen.add(word);
    const terms = words.map(termOf);
    known.set(run, terms);
    return terms;
  };
  return (text) => {
    const terms: string[] = [];
    const add = (term: string) => void terms.push(term);
    // No iterators: they are slow until the code is optimised, and a cold start does not wait for that.
    runsOf(text).forEach((run) => (known.get(run) ?? learn(run)).forEach(add));
    return terms;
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
