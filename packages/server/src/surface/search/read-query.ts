import { distance } from "fastest-levenshtein";
import type { Postings } from "./postings.ts";
import { SYNONYMS } from "./vocabulary.ts";
import { termOf, wordsOf } from "./words.ts";

/** One thing that a query asks for: the terms that may stand for it, and how surely each does. */
export type Concept = ReadonlyMap<string, number>;

// For a synonym, a correction or another way to split the words, against 1 for the word itself.
const GUESS_WEIGHT = 0.5;
const SHORTEST_CORRECTED = 4;
// Each one reads the whole vocabulary.
const MAX_CORRECTIONS = 8;

const synonymsOf = new Map<string, string[]>();
for (const terms of SYNONYMS.map((words) => words.map(termOf))) {
  for (const term of terms) synonymsOf.set(term, [...(synonymsOf.get(term) ?? []), ...terms]);
}

export function readQuery(query: string, postings: Postings): Concept[] {
  const concepts = new Map<string, Map<string, number>>();
  const add = (concept: string, term: string, weight: number) => {
    if (!postings.byTerm.has(term)) return;
    const terms = concepts.get(concept) ?? new Map<string, number>();
    concepts.set(concept, terms.set(term, Math.max(weight, terms.get(term) ?? 0)));
  };

  let correctionsLeft = MAX_CORRECTIONS;
  let previous = "";
  for (const word of wordsOf(query)) {
    const term = termOf(word);
    add(term, term, 1);
    const synonyms = synonymsOf.get(term);
    for (const synonym of synonyms ?? []) add(term, synonym, GUESS_WEIGHT);
    // "work sheet" may be one word in the catalog.
    const joined = termOf(previous + word);
    add(joined, joined, GUESS_WEIGHT);
    previous = word;

    const isKnown = postings.byTerm.has(term) || synonyms !== undefined;
    if (isKnown || word.length < SHORTEST_CORRECTED || /\d/.test(word)) continue;
    for (const half of splitCompound(word, postings)) add(half, half, GUESS_WEIGHT);
    if (correctionsLeft-- <= 0) continue;
    for (const meant of corrections(word, postings)) add(term, meant, GUESS_WEIGHT);
  }
  return [...concepts.values()];
}

/** "pullrequest" as two terms that the catalog has. */
function splitCompound(word: string, { spellings }: Postings): string[] {
  for (let cut = 3; cut <= word.length - 3; cut += 1) {
    const [first, second] = [spellings.get(word.slice(0, cut)), spellings.get(word.slice(cut))];
    if (first && second) return [first, second];
  }
  return [];
}

/** The terms of the catalog's words that are one slip away, or two for a long word. */
function corrections(word: string, { spellings }: Postings): string[] {
  const maxEdits = word.length < 8 ? 1 : 2;
  const swaps = Array.from(
    word.slice(1),
    (next, i) => word.slice(0, i) + next + word.charAt(i) + word.slice(i + 2),
  );
  const terms = swaps.flatMap((swapped) => spellings.get(swapped) ?? []);
  for (const [spelling, term] of spellings) {
    const isNear = spelling[0] === word[0] && Math.abs(spelling.length - word.length) <= maxEdits;
    if (isNear && distance(word, spelling) <= maxEdits) terms.push(term);
  }
  return terms;
}
