import { addAbortListener } from "node:events";
import { untilAborted } from "@internal/helpers";
import type { CallContext } from "../core/call-context.ts";
import { SourceFailure } from "./failure.ts";

/** The calls of one source. Each ends at its deadline, when its caller leaves, or on `stop`. */
export class RunningCalls {
  readonly #running = new Set<AbortController>();

  /** It rejects on time even if the work ignores its signal. */
  async run<T>(context: CallContext, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const cancelled = () => new SourceFailure("timeout", "the call was cancelled");
    if (context.signal.aborted) throw cancelled().withEffect("none");
    const call = new AbortController();
    const timer = setTimeout(
      () => call.abort(new SourceFailure("timeout", "no answer in time")),
      context.deadline - performance.now(),
    );
    const listener = addAbortListener(context.signal, () => call.abort(cancelled()));
    this.#running.add(call);
    try {
      return await untilAborted(work(call.signal), call.signal);
    } catch (error) {
      throw call.signal.aborted ? call.signal.reason : error;
    } finally {
      clearTimeout(timer);
      listener[Symbol.dispose]();
      this.#running.delete(call);
    }
  }

  stop(): void {
    for (const call of this.#running) {
      call.abort(new SourceFailure("dropped", "the pool has closed its connection"));
    }
  }
}
