import type { CallContext } from "../../core/call-context.ts";
import type { Limits } from "../../core/limits.ts";
import { ToolError } from "../../core/outcome.ts";
import { SourceFailure } from "../../sources/failure.ts";
import { Breaker } from "./breaker.ts";
import { CallSlots } from "./call-slots.ts";

/** Stands before one service, so that neither its sickness nor a flood of calls spreads. */
export class CallGate {
  readonly #service: string;
  readonly #limits: Limits;
  readonly #slots: CallSlots;
  readonly #breaker: Breaker;
  readonly #onOpen: () => void;

  constructor(service: string, slots: number, limits: Limits, onOpen: () => void) {
    this.#service = service;
    this.#limits = limits;
    this.#slots = new CallSlots(slots, limits.maxQueuedCalls);
    this.#breaker = new Breaker(limits.breakerFailures, limits.breakerPauseMs);
    this.#onOpen = onOpen;
  }

  /** For when the service is known to be back. */
  reset(): void {
    this.#breaker.reset();
  }

  async pass<T>({ agent, signal, deadline }: CallContext, call: () => Promise<T>): Promise<T> {
    const wasOpen = this.#breaker.isOpen;
    this.#requireAdmitted();
    const maxWaitMs = Math.min(this.#limits.queueWaitMs, deadline - performance.now());
    if (!(await this.#slots.acquire(agent, signal, maxWaitMs))) {
      throw new ToolError(
        "service_busy",
        `The service "${this.#service}" has too many calls in flight, so this one was not sent. Make fewer at once, and try again.`,
      );
    }
    try {
      // It may have opened while this call waited.
      if (!wasOpen) this.#requireAdmitted();
      const result = await call().catch((error: unknown) => {
        // A call that its caller gave up says nothing of the service.
        const counts = error instanceof SourceFailure && !signal.aborted;
        if (counts && this.#breaker.recordFailure(error.kind)) this.#onOpen();
        throw error;
      });
      this.#breaker.reset();
      return result;
    } finally {
      this.#slots.release();
    }
  }

  #requireAdmitted(): void {
    if (this.#breaker.admits()) return;
    throw new SourceFailure("unreachable", "its last calls all failed, so this one was not sent");
  }
}
