// Not in the index, or each package that takes that in would have to depend on this library.
import { distance } from "fastest-levenshtein";

/** The candidates within `maxEdits` of `word`, nearest first, ignoring case. */
export function closest(word: string, candidates: Iterable<string>, maxEdits: number): string[] {
  const target = word.toLowerCase();
  return [...candidates]
    .filter((candidate) => Math.abs(candidate.length - target.length) <= maxEdits)
    .map((candidate) => ({ candidate, edits: distance(target, candidate.toLowerCase()) }))
    .filter(({ edits }) => edits <= maxEdits)
    .sort((a, b) => a.edits - b.edits)
    .map(({ candidate }) => candidate);
}
