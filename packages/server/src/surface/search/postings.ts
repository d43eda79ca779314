import { FIELD_WEIGHTS, type Field, fieldsOf, type SearchDocument } from "./fields.ts";
import { termOf } from "./words.ts";

/** The tools that hold one term, and what that is worth to each. */
interface Posting {
  readonly tools: number[];
  /** The tool's BM25F score for the term. */
  readonly scores: number[];
  /** The share of the tool's name that the term makes up. */
  readonly nameShares: number[];
}

export interface Postings {
  readonly byTerm: ReadonlyMap<string, Posting>;
  /** Every word as it was written, with its term. */
  readonly spellings: ReadonlyMap<string, string>;
}

const SATURATION = 1.2;
const LENGTH_PENALTY = 0.5;
const FIELDS = Object.keys(FIELD_WEIGHTS) as Field[];

export function buildPostings(documents: readonly SearchDocument[]): Postings {
  const spellings = new Map<string, string>();
  const termFor = (word: string) => {
    const term = spellings.get(word) ?? termOf(word);
    spellings.set(word, term);
    return term;
  };
  const tools = documents.map((document) => fieldsOf(document, termFor));
  const usualLengths = FIELDS.map(
    (field) => tools.reduce((sum, tool) => sum + tool[field].length, 0) / tools.length,
  );

  const byTerm = new Map<string, Posting>();
  for (const [position, tool] of tools.entries()) {
    for (const [term, frequency] of weightedFrequencies(tool, usualLengths)) {
      const posting = byTerm.get(term) ?? { tools: [], scores: [], nameShares: [] };
      byTerm.set(term, posting);
      posting.tools.push(position);
      posting.scores.push(frequency / (frequency + SATURATION));
      posting.nameShares.push(tool.name.includes(term) ? 1 / tool.name.length : 0);
    }
  }

  const serviceCount = new Set(documents.map(({ server }) => server)).size;
  for (const { tools: holders, scores } of byTerm.values()) {
    // A word that one large service repeats is common among tools, yet tells the services apart.
    const services = new Set(holders.map((position) => documents[position]?.server)).size;
    const weight = rarity(holders.length, documents.length) + rarity(services, serviceCount);
    for (const [index, score] of scores.entries()) scores[index] = score * weight;
  }
  return { byTerm, spellings };
}

function weightedFrequencies(
  tool: Record<Field, string[]>,
  usualLengths: number[],
): Map<string, number> {
  const frequencies = new Map<string, number>();
  for (const [index, field] of FIELDS.entries()) {
    const relativeLength = tool[field].length / (usualLengths[index] ?? 1);
    const weight = FIELD_WEIGHTS[field] / (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
    for (const term of tool[field]) frequencies.set(term, (frequencies.get(term) ?? 0) + weight);
  }
  return frequencies;
}

/** BM25's inverse document frequency. */
function rarity(holders: number, total: number): number {
  return Math.log(1 + (total - holders + 0.5) / (holders + 0.5));
}
