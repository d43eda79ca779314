import { LRUCache } from "lru-cache";

export interface Token {
  readonly token: string;
  /** When to stop using it, in milliseconds since 1970. */
  readonly expiresAt: number;
}

interface Entry {
  readonly owner: string;
  readonly token: Promise<Token>;
  /** Infinite while the request is on its way, so that others join it. */
  usableUntil: number;
  evictableFrom: number;
  isEvicted: boolean;
}

// eve's `evict` does not say which token was refused. When calls in flight all get a 401 for the
// old one, the late ones must not throw out its replacement.
const REPLACEMENT_GRACE_MS = 5000;

/** Keeps tokens until they expire, and merges concurrent requests for one. Failures are not kept. */
export class TokenCache {
  readonly #entries: LRUCache<string, Entry>;

  constructor(maxTokens: number) {
    // By size, since `max` would allocate every slot at once.
    this.#entries = new LRUCache({ maxSize: maxTokens, sizeCalculation: () => 1 });
  }

  /** `owner` is whose grant the token comes from, and `key` is all that sets the token apart. */
  get(owner: string, key: string, request: () => Promise<Token>): Promise<Token> {
    const known = this.#entries.get(key);
    if (known && !known.isEvicted && Date.now() < known.usableUntil) return known.token;

    const graceMs = known?.isEvicted ? REPLACEMENT_GRACE_MS : 0;
    const token = request();
    const entry: Entry = {
      owner,
      token,
      usableUntil: Infinity,
      evictableFrom: Infinity,
      isEvicted: false,
    };
    this.#entries.set(key, entry);
    token.then(
      ({ expiresAt }) => {
        entry.usableUntil = expiresAt;
        entry.evictableFrom = performance.now() + graceMs;
      },
      () => {
        if (this.#entries.peek(key) === entry) this.#entries.delete(key);
      },
    );
    return token;
  }

  evict(key: string): void {
    const entry = this.#entries.peek(key);
    if (entry && performance.now() >= entry.evictableFrom) entry.isEvicted = true;
  }

  /** Drops every token of one grant, those on their way included. */
  forget(owner: string): void {
    const owned = [...this.#entries].filter(([, entry]) => entry.owner === owner);
    for (const [key] of owned) this.#entries.delete(key);
  }
}
