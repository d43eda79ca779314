import type { FailureKind } from "../../sources/failure.ts";

/** A service that refuses a call, or fails it in its own words, is not sick. */
const SIGNS_OF_SICKNESS: readonly FailureKind[] = ["unreachable", "dropped", "exited", "timeout"];

/** After several failures in a row, lets one call through for each pause until one succeeds. */
export class Breaker {
  readonly #maxFailures: number;
  readonly #pauseMs: number;
  #failures = 0;
  #nextTrialAt = 0;

  constructor(maxFailures: number, pauseMs: number) {
    this.#maxFailures = maxFailures;
    this.#pauseMs = pauseMs;
  }

  get isOpen(): boolean {
    return this.#failures >= this.#maxFailures;
  }

  admits(): boolean {
    if (!this.isOpen) return true;
    if (performance.now() < this.#nextTrialAt) return false;
    this.#nextTrialAt = performance.now() + this.#pauseMs;
    return true;
  }

  reset(): void {
    this.#failures = 0;
  }

  /** Whether this is the failure that opened it. */
  recordFailure(kind: FailureKind): boolean {
    if (!SIGNS_OF_SICKNESS.includes(kind)) {
      this.reset();
      return false;
    }
    this.#failures += 1;
    this.#nextTrialAt = performance.now() + this.#pauseMs;
    return this.#failures === this.#maxFailures;
  }
}
