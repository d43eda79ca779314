/** An expression asked for more work, memory or time than it may have. */
export class OverBudget extends Error {
  readonly of: "steps" | "time";

  constructor(of: "steps" | "time") {
    super(
      `It needs too ${of === "time" ? "much time" : "many steps, or builds too large a value"}.`,
    );
    this.of = of;
  }
}

export const CHARACTERS_PER_STEP = 4;
const STEPS_BETWEEN_CLOCK_READINGS = 16;

/**
 * Counts an expression's steps. Whatever builds a value pays for its size first, so the count
 * bounds memory as well as work.
 *
 * @example new Budget(1000, 50).spendOn({ rows: [1, 2, 3] });
 */
export class Budget {
  #left: number;
  #readClockAt: number;
  readonly #deadline: number;

  constructor(steps: number, timeoutMs: number) {
    this.#left = steps;
    this.#readClockAt = steps;
    this.#deadline = performance.now() + timeoutMs;
  }

  spend(steps: number): void {
    this.#left -= Math.max(0, steps);
    if (!(this.#left >= 0)) throw new OverBudget("steps");
    if (this.#left > this.#readClockAt) return;
    this.#readClockAt = this.#left - STEPS_BETWEEN_CLOCK_READINGS;
    if (performance.now() > this.#deadline) throw new OverBudget("time");
  }

  /** Pays for a value as it would be written out: a part that it holds twice counts twice. */
  spendOn(value: unknown): void {
    this.spend(1 + (typeof value === "string" ? value.length / CHARACTERS_PER_STEP : 0));
    if (typeof value !== "object" || value === null) return;
    if (Array.isArray(value)) {
      for (const item of value) this.spendOn(item);
      return;
    }
    for (const [key, child] of Object.entries(value)) {
      this.spend(key.length / CHARACTERS_PER_STEP);
      this.spendOn(child);
    }
  }
}
