import { sensesOf } from "@internal/lexicon";
import { LRUCache } from "lru-cache";
import { termOf, wordsOf } from "./words.ts";

// Against 1 for the word itself.
const RELATED_WEIGHT = 0.4;
const BROADER_WEIGHT = 0.3;

const cache = new LRUCache<string, ReadonlyMap<string, number>>({ max: 5000 });

/**
 * The terms that a tool's author may have used for what a word means, and how surely. The words of
 * a definition help most: "rain" is not a synonym of "water", but it is explained with it.
 *
 * @example relatedTerms("buy").get("purchas") // 0.4
 */
export function relatedTerms(word: string): ReadonlyMap<string, number> {
  const known = cache.get(word);
  if (known) return known;
  const terms = new Map<string, number>();
  const add = (words: readonly string[], weight: number) => {
    for (const term of words.map(termOf)) terms.set(term, Math.max(weight, terms.get(term) ?? 0));
  };
  const senses = /^[a-z]{3,}$/.test(word) ? sensesOf(word) : [];
  for (const { likelihood, related, broader, definition } of senses) {
    add([...related, ...wordsOf(definition)], likelihood * RELATED_WEIGHT);
    add(broader, likelihood * BROADER_WEIGHT);
  }
  cache.set(word, terms);
  return terms;
}
