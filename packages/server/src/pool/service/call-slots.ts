/** Bounds the calls in flight. Agents that wait take turns, so a busy one cannot starve the rest. */
export class CallSlots {
  readonly #maxWaiting: number;
  /** In the order of their next turns. */
  readonly #waiting = new Map<string, Set<() => void>>();
  #free: number;

  constructor(slots: number, maxWaitingPerAgent: number) {
    this.#free = slots;
    this.#maxWaiting = maxWaitingPerAgent;
  }

  /** `false` if the agent's queue is full or the wait ends first. After `true`, call `release`. */
  async acquire(agent: string, signal: AbortSignal, maxWaitMs: number): Promise<boolean> {
    if (this.#free > 0) {
      this.#free -= 1;
      return true;
    }
    const queue = this.#waiting.get(agent) ?? new Set();
    if (queue.size >= this.#maxWaiting || signal.aborted) return false;
    const turn = Promise.withResolvers<boolean>();
    const grant = () => turn.resolve(true);
    const leave = () => {
      if (queue.delete(grant) && queue.size === 0) this.#waiting.delete(agent);
      turn.resolve(false);
    };
    this.#waiting.set(agent, queue.add(grant));
    const timer = setTimeout(leave, maxWaitMs);
    signal.addEventListener("abort", leave);
    return turn.promise.finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", leave);
    });
  }

  release(): void {
    const [[agent, queue] = []] = this.#waiting;
    const [grant] = queue ?? [];
    if (agent === undefined || !queue || !grant) {
      this.#free += 1;
      return;
    }
    queue.delete(grant);
    this.#waiting.delete(agent);
    if (queue.size > 0) this.#waiting.set(agent, queue);
    grant();
  }
}
