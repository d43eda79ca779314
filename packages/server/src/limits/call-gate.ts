import { LRUCache } from "lru-cache";
import type { CallContext } from "../core/call-context.ts";
import { ownerId } from "../core/call-context.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { ToolError } from "../core/outcome.ts";
import { FairSlots } from "./fair-slots.ts";

interface GateSettings {
  readonly limits: Limits;
  readonly slots: number;
  readonly hasSeveralAgents: boolean;
}

/** With `none` the service answered, if only to refuse the call. */
export type Fault = "service" | "tool" | "none";

/** One call at the gate. */
interface GatedCall {
  /** The tool's name at the service. */
  readonly tool: string;
  /** Whose fault a failure is. `undefined` for one that says nothing of the service's health. */
  readonly faultOf: (error: unknown) => Fault | undefined;
  readonly context: CallContext;
}

const MAX_REMEMBERED = 10_000;
const WHOLE_SERVICE = "";
// The rest of a message may quote the service, and so a credential.
const STATUS_OR_CODE = /^(?:HTTP \d{3}|E[A-Z_]{3,20})\b/;

/**
 * One service's queue and circuit breakers, so that neither an outage nor a flood of calls holds up
 * anything else. It outlives a reload, since the calls in flight do.
 */
export class CallGate {
  readonly slots: FairSlots;
  /** How many calls in a row, of any owner, have got no usable answer. Absent until one has been sent. */
  unanswered: number | undefined;
  /** The HTTP status or network error of the last of those, if it had one. */
  lastFault: string | undefined;
  readonly #service: string;
  readonly #logger: Logger;
  readonly #breakers = new Breakers();
  #limits: Limits;

  constructor(service: string, limits: Limits, logger: Logger) {
    this.slots = new FairSlots();
    this.#service = service;
    this.#logger = logger;
    this.#limits = limits;
  }

  configure({ limits, slots, hasSeveralAgents }: GateSettings): void {
    this.#limits = limits;
    this.slots.configure({ slots, maxWaiting: limits.maxQueuedCalls, hasSeveralAgents });
  }

  /** For when the service is known to be back. That says nothing of a tool that crashes it. */
  reopen(): void {
    this.#breakers.reset(WHOLE_SERVICE);
    this.unanswered = undefined;
  }

  async pass<T>({ tool, faultOf, context }: GatedCall, call: () => Promise<T>): Promise<T> {
    const [breakers, limits] = [this.#breakers, this.#limits];
    // A failure may be the fault of one owner's arguments, so it holds up nobody else's calls.
    const ownCalls = `${ownerId(context)}\n${tool}`;
    // Check the tool's breaker first. Otherwise a call that it refuses would use up the service's
    // one trial call.
    const names = [ownCalls, WHOLE_SERVICE];
    const wereClosed = names.filter((name) => !breakers.isOpen(name, limits));
    this.#requireAdmitted(names);
    const maxWaitMs = Math.min(limits.queueWaitMs, context.deadline - performance.now());
    if (!(await this.slots.acquire(context, maxWaitMs))) {
      throw new ToolError(
        "service_busy",
        `The service "${this.#service}" has too many calls in flight, so this one was not sent. Make fewer at once, and try again.`,
      );
    }
    let fault: Fault | undefined = "none";
    try {
      // A breaker may have opened while this call waited.
      this.#requireAdmitted(wereClosed);
      return await call();
    } catch (error) {
      fault = faultOf(error);
      if (fault) this.lastFault = STATUS_OR_CODE.exec(Object(error).message)?.[0];
      throw error;
    } finally {
      if (fault) this.unanswered = fault === "none" ? 0 : (this.unanswered ?? 0) + 1;
      if (fault === "none") for (const name of names) breakers.reset(name);
      else if (
        fault &&
        breakers.recordFailure(fault === "tool" ? ownCalls : WHOLE_SERVICE, limits)
      ) {
        this.#logger.warn(
          { service: this.#service, ...(fault === "tool" && { tool, agent: context.agent }) },
          `A ${fault} fails every call. Most are now refused at once, until one succeeds.`,
        );
      }
      this.slots.release(context);
    }
  }

  #requireAdmitted(names: readonly string[]): void {
    const open = names.find((name) => !this.#breakers.admits(name, this.#limits));
    if (open === undefined) return;
    const calls = open === WHOLE_SERVICE ? "its last calls" : "the last calls to this tool";
    throw new ToolError(
      "service_unavailable",
      `The service "${this.#service}" is unavailable (${calls} all failed, so this one was not sent), and nothing was changed. Try again later.`,
    );
  }
}

type BreakerLimits = Pick<Limits, "breakerFailures" | "breakerPauseMs">;

/**
 * A circuit breaker for each name. After several failures in a row, it lets one call through for
 * each pause until one succeeds.
 */
class Breakers {
  readonly #failing = new LRUCache<string, { failures: number; nextTrialAt: number }>({
    maxSize: MAX_REMEMBERED,
    sizeCalculation: () => 1,
  });

  isOpen(name: string, { breakerFailures }: BreakerLimits): boolean {
    return (this.#failing.get(name)?.failures ?? 0) >= breakerFailures;
  }

  admits(name: string, limits: BreakerLimits): boolean {
    const state = this.#failing.get(name);
    if (!state || state.failures < limits.breakerFailures) return true;
    if (performance.now() < state.nextTrialAt) return false;
    state.nextTrialAt = performance.now() + limits.breakerPauseMs;
    return true;
  }

  reset(name: string): void {
    this.#failing.delete(name);
  }

  /** Whether this is the failure that opened it. */
  recordFailure(name: string, { breakerFailures, breakerPauseMs }: BreakerLimits): boolean {
    const failures = (this.#failing.get(name)?.failures ?? 0) + 1;
    this.#failing.set(name, { failures, nextTrialAt: performance.now() + breakerPauseMs });
    return failures === breakerFailures;
  }
}
