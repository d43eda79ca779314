import { distance } from "fastest-levenshtein";
import { EVERYDAY_WORDS } from "./everyday-words.ts";
import type { JoinedIndex } from "./joined-index.ts";
import { relatedTerms } from "./related-terms.ts";
import { ANSWERING_WORDS, QUESTION, SYNONYMS, WEAK_WORDS } from "./vocabulary.ts";
import { termOf, wordsOf } from "./words.ts";

/** One thing that a query asks for: the terms that may stand for it, and how surely each does. */
export type Concept = ReadonlyMap<string, number>;

/** For a correction or another way to split the words, against 1 for the word itself. */
export const GUESS_WEIGHT = 0.5;
const SYNONYM_WEIGHT = 0.6;
const ANSWERING_WEIGHT = 0.45;
const WEAK_WEIGHT = 0.3;
// A word that the catalog has needs less help from the lexicon.
const KNOWN_WORD_DISCOUNT = 0.4;
const SHORTEST_CORRECTED = 4;
// Each one reads the whole vocabulary.
const MAX_CORRECTIONS = 8;
// Each one unpacks a block of the lexicon.
const MAX_LOOK_UPS = 40;
const URL_TEXT = /https?:\/\/([^\s/]+)\S*/g;
const FILE_PATH = /(?:~|(?<![\w/])\.{0,2}\/[\w.-]+)(?:\/[\w.-]+)+/g;

const synonymsOf = byTerm(SYNONYMS.map((words) => [words, words]));
const softwareTermsOf = byTerm(EVERYDAY_WORDS);

export function readQuery(query: string, index: JoinedIndex): Concept[] {
  const concepts = new Map<string, Map<string, number>>();
  const words = wordsOf(withKindsForValues(query));
  const uses = Map.groupBy(words, termOf);
  const add = (concept: string, term: string, weight: number) => {
    if (!index.has(term)) return;
    const terms = concepts.get(concept) ?? new Map<string, number>();
    // What a request repeats is what it is about.
    const stressed = weight * Math.sqrt(uses.get(concept)?.length ?? 1);
    concepts.set(concept, terms.set(term, Math.max(stressed, terms.get(term) ?? 0)));
  };

  let [correctionsLeft, lookUpsLeft] = [MAX_CORRECTIONS, MAX_LOOK_UPS];
  for (const [position, word] of words.entries()) {
    const term = termOf(word);
    // "work sheet" may be one word in the catalog.
    const joined = termOf((words[position - 1] ?? "") + word);
    if (position > 0) add(joined, joined, GUESS_WEIGHT);
    add(term, term, WEAK_WORDS.has(word) ? WEAK_WEIGHT : 1);
    if (WEAK_WORDS.has(word)) continue;

    const synonyms = synonymsOf.get(term);
    for (const synonym of synonyms ?? []) add(term, synonym, SYNONYM_WEIGHT);
    for (const meant of softwareTermsOf.get(term) ?? []) add(meant, meant, SYNONYM_WEIGHT);
    const discount = index.has(term) ? KNOWN_WORD_DISCOUNT : 1;
    if (lookUpsLeft-- > 0) {
      for (const [related, weight] of relatedTerms(word)) add(term, related, weight * discount);
    }

    const isKnown = index.has(term) || synonyms !== undefined;
    if (isKnown || word.length < SHORTEST_CORRECTED || /\d/.test(word)) continue;
    for (const half of splitCompound(word, index)) add(half, half, GUESS_WEIGHT);
    if (correctionsLeft-- <= 0) continue;
    for (const meant of corrections(word, index)) add(term, meant, GUESS_WEIGHT);
  }
  if (concepts.size > 0 && QUESTION.test(query.trim())) {
    for (const verb of ANSWERING_WORDS) add("?", termOf(verb), ANSWERING_WEIGHT);
  }
  return [...concepts.values()];
}

/** A file's name says nothing of the tool that reads it. That it is a file, and of what type, does. */
function withKindsForValues(query: string): string {
  return query.replace(URL_TEXT, "url $1").replace(FILE_PATH, (path) => {
    const [, extension] = /\.(\w+)\.?$/.exec(path) ?? [];
    // Such as /users/list, the route of an API.
    const isRoute = extension === undefined && path.startsWith("/");
    return isRoute ? path : `file path ${extension ?? ""}`;
  });
}

function byTerm(
  groups: readonly (readonly [readonly string[], readonly string[]])[],
): Map<string, string[]> {
  const terms = new Map<string, string[]>();
  for (const [said, meant] of groups) {
    for (const term of said.map(termOf)) {
      terms.set(term, [...(terms.get(term) ?? []), ...meant.map(termOf)]);
    }
  }
  return terms;
}

/** "pullrequest" as two terms that the catalog has. */
function splitCompound(word: string, index: JoinedIndex): string[] {
  for (let cut = 3; cut <= word.length - 3; cut += 1) {
    const halves = [word.slice(0, cut), word.slice(cut)].map(termOf);
    if (halves.every((half) => index.has(half))) return halves;
  }
  return [];
}

/** The terms of the catalog's words that are one slip away, or two for a long word. */
function corrections(word: string, index: JoinedIndex): string[] {
  const maxEdits = word.length < 8 ? 1 : 2;
  const swaps = Array.from(
    word.slice(1),
    (next, i) => word.slice(0, i) + next + word.charAt(i) + word.slice(i + 2),
  );
  const near = index
    .spellingsLike(word)
    .filter(
      (spelling) =>
        Math.abs(spelling.length - word.length) <= maxEdits && distance(word, spelling) <= maxEdits,
    );
  return [...new Set([...swaps, ...near])].map(termOf);
}
