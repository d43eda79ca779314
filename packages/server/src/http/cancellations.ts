/**
 * A 2025 client cancels with a notification that names its request's id. With no sessions, two
 * clients of one agent may use the same id, so a call is cancelled only when it alone can be meant.
 */
export class Cancellations {
  readonly #calls = new Map<string, Set<AbortController>>();
  readonly #hasReplicas: boolean;

  /** With replicas, the call that is meant may be elsewhere, and the one here another's. */
  constructor(hasReplicas: boolean) {
    this.#hasReplicas = hasReplicas;
  }

  /** Gives the function to call when the call has ended. */
  register(key: string, call: AbortController): () => void {
    const calls = this.#calls.get(key) ?? new Set();
    this.#calls.set(key, calls.add(call));
    return () => {
      calls.delete(call);
      if (calls.size === 0) this.#calls.delete(key);
    };
  }

  cancel(key: string): void {
    const [only, another] = this.#calls.get(key) ?? [];
    if (!another && !this.#hasReplicas) only?.abort();
  }
}
