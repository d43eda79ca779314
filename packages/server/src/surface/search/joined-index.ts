import type { Posting, Postings } from "./postings.ts";

/** A term's posting in one part, whose first document has the position `start`. */
export type Held = readonly [start: number, posting: Posting];

const MAX_REMEMBERED_TERMS = 5000;

/**
 * Several indexes read as one, with positions counted through all of them in order. It copies only
 * what queries ask for, so each pool can have its own.
 *
 * @example new JoinedIndex([await buildPostings(documents)]).has("invoic") // true
 */
export class JoinedIndex {
  readonly parts: readonly Postings[];
  /** The position of each part's first document. */
  readonly starts: readonly number[];
  readonly size: number;
  readonly services: number;
  readonly #holders = new Map<string, Held[]>();
  readonly #spellings = new Map<string, string[]>();

  constructor(parts: readonly Postings[]) {
    let size = 0;
    this.parts = parts;
    this.starts = parts.map(({ documents }) => {
      size += documents.length;
      return size - documents.length;
    });
    this.size = size;
    this.services = parts.reduce((sum, { services }) => sum + services, 0);
  }

  holdersOf(term: string): readonly Held[] {
    const known = this.#holders.get(term);
    if (known) return known;
    const found: Held[] = [];
    this.parts.forEach(({ byTerm }, part) => {
      const posting = byTerm.get(term);
      if (posting) found.push([this.starts[part] ?? 0, posting]);
    });
    if (this.#holders.size === MAX_REMEMBERED_TERMS) this.#holders.clear();
    this.#holders.set(term, found);
    return found;
  }

  has(term: string): boolean {
    return this.holdersOf(term).length > 0;
  }

  /** The words that start with the same letter, as they were written. */
  spellingsLike(word: string): readonly string[] {
    const initial = word.charAt(0);
    const words = this.#spellings.get(initial) ?? [
      ...new Set(this.parts.flatMap(({ spellings }) => spellings.get(initial) ?? [])),
    ];
    this.#spellings.set(initial, words);
    return words;
  }

  /** Which part a position is in, and where in that part. */
  locate(position: number): [part: number, at: number] {
    let [low, high] = [0, this.starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((this.starts[middle] ?? 0) <= position) low = middle;
      else high = middle;
    }
    return [low, position - (this.starts[low] ?? 0)];
  }
}
