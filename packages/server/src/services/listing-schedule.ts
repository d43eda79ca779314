import type { Limits } from "../core/limits.ts";
import type { SourceFailure } from "../sources/failure.ts";
import type { Listed } from "./session-host.ts";

// A burst of list_changed notifications costs one listing.
const CHANGE_DELAY_MS = 250;
// A wrong `Retry-After` must not take a service out for long.
const LONGEST_QUIET_MS = 300_000;
// A timer may fire a little early, and a call that has waited out `Retry-After` must still go on.
const TIMER_SLACK_MS = 20;

/**
 * When one session lists its tools: by itself while the schedule is running, and else when it is
 * used.
 *
 * A service that answers a listing with `Retry-After` is left alone for that long, up to five
 * minutes.
 */
export class ListingSchedule {
  isRunning = false;
  /** On the wall clock, which goes on while the process is frozen. */
  listedAt = 0;
  readonly #limits: Limits;
  readonly #mayFreeze: boolean;
  readonly #list: () => void;
  readonly #backoff = new Backoff();
  /** These three are on the clock of `performance.now()`. */
  #dueAt = 0;
  #quietUntil = 0;
  #timerEndsAt = Number.POSITIVE_INFINITY;
  #timer: NodeJS.Timeout | undefined;

  constructor(limits: Limits, mayFreeze: boolean, list: () => void) {
    this.#limits = limits;
    this.#mayFreeze = mayFreeze;
    this.#list = list;
  }

  /** How much longer the service has asked not to be listed. */
  get quietForMs(): number {
    return Math.max(0, this.#quietUntil - performance.now());
  }

  get mayList(): boolean {
    return this.quietForMs <= TIMER_SLACK_MS;
  }

  /** Whether a request should start a listing that it does not wait for. A frozen process could not finish one. */
  get isOverdue(): boolean {
    return !this.#mayFreeze && performance.now() >= this.#dueAt;
  }

  /** Whether a request for the catalog should wait for a listing. */
  mustWait(
    { catalog, failure, isAwake }: Listed & { isAwake: boolean },
    isBehind: boolean,
  ): boolean {
    // `toolpool login` stores a grant from another process, so only asking shows that it has.
    if (failure?.kind === "needs_sign_in") return true;
    if (failure) return !this.isRunning && performance.now() >= this.#dueAt;
    if (!catalog || this.isRunning) return !catalog;
    const { catalogRefreshMs, savedCatalogMs } = this.#limits;
    const isOld =
      Math.abs(Date.now() - this.listedAt) >= (isAwake ? catalogRefreshMs : savedCatalogMs);
    return isBehind || (this.#mayFreeze && isOld);
  }

  start(): void {
    this.isRunning = true;
    this.#list();
  }

  stop(): void {
    this.isRunning = false;
    clearTimeout(this.#timer);
  }

  onChanged(): void {
    const soon = performance.now() + CHANGE_DELAY_MS;
    if (soon < this.#timerEndsAt) this.#listAt(soon);
  }

  onSettled(failure: SourceFailure | undefined, hasChanged: boolean): void {
    const waitMs = failure ? this.#backoff.next() : this.#limits.catalogRefreshMs;
    const now = performance.now();
    if (!failure) this.listedAt = Date.now();
    this.#quietUntil = now + Math.min(failure?.retryAfterMs ?? 0, LONGEST_QUIET_MS);
    this.#dueAt = Math.max(now + waitMs, this.#quietUntil);
    this.#listAt(hasChanged && !failure ? now + CHANGE_DELAY_MS : this.#dueAt);
  }

  #listAt(time: number): void {
    if (!this.isRunning) return;
    clearTimeout(this.#timer);
    this.#timerEndsAt = time;
    this.#timer = setTimeout(this.#list, Math.max(0, time - performance.now())).unref();
  }
}

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;

/** The waits between attempts that keep failing. */
class Backoff {
  #waitMs = 0;
  #failedAt = Number.NEGATIVE_INFINITY;

  /** Notes a failure, and gives the wait before the next attempt. */
  next(): number {
    const now = performance.now();
    // Only a quiet spell starts the waits anew: a child may start well and crash each time.
    const wasStable = now - this.#failedAt > 2 * LONGEST_WAIT_MS;
    this.#failedAt = now;
    this.#waitMs = wasStable ? FIRST_WAIT_MS : Math.min(this.#waitMs * 2, LONGEST_WAIT_MS);
    return this.#waitMs;
  }
}
