import type { MessagePort } from "node:worker_threads";
import { Thread, ThreadError } from "@internal/threads";
import { isLarge, ownTurn } from "../core/event-loop.ts";
import { ToolError } from "../core/outcome.ts";
import { JOBS, type JobInput, type JobName, type JobOutput, type JobRequest } from "./jobs.ts";
import { THREAD_CODE } from "./thread-code.ts";

interface JobOptions {
  /** The size of the input, which decides the job's place in the queue. */
  readonly bytes: number;
  /** Counted from the job's start. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** The input's ports. */
  readonly transfer?: MessagePort[] | undefined;
}

const HEAP_MB = 2048;
// Each collection of young objects reads all that `JSON.parse` has open, so they must be rare.
const YOUNG_MB = 48;
const TIMEOUT_MS = 60_000;
// Ending the thread gives its heap back.
const IDLE_MS = 10_000;

/** Runs jobs on a thread, one at a time. A smaller job passes larger ones, but not for ever. */
export class JobThread {
  readonly #thread = new Thread<JobRequest, unknown>(THREAD_CODE, {
    heapMb: HEAP_MB,
    youngMb: YOUNG_MB,
    idleMs: IDLE_MS,
  });
  /** `dueAt` is the bytes served when a job arrived, plus its own. */
  readonly #waiting: { readonly dueAt: number; readonly start: () => void }[] = [];
  #servedBytes = 0;
  #isBusy = false;

  /** It rejects with a `ThreadError` if the job runs out of time or memory. */
  async run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { bytes, timeoutMs = TIMEOUT_MS, signal, transfer }: JobOptions,
  ): Promise<JobOutput<Name>> {
    const dueAt = this.#servedBytes + bytes;
    if (this.#isBusy) {
      const place = this.#waiting.findLastIndex((job) => job.dueAt <= dueAt) + 1;
      await new Promise<void>((start) => this.#waiting.splice(place, 0, { dueAt, start }));
    }
    this.#isBusy = true;
    try {
      // Copying a large input to the thread is itself a long step.
      if (isLarge(bytes) && !transfer) await ownTurn();
      const options = { timeoutMs, signal, transfer };
      return (await this.#thread.ask({ name, input }, options)) as JobOutput<Name>;
    } finally {
      this.#servedBytes = Math.max(this.#servedBytes, dueAt);
      const next = this.#waiting.shift();
      this.#isBusy = next !== undefined;
      next?.start();
    }
  }
}

const shared = new JobThread();

/** Runs a job whose cost goes with `bytes`: at once if that is small, and else on the thread. */
export async function runJob<Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  bytes: number,
  transfer?: MessagePort[],
): Promise<JobOutput<Name>> {
  if (!isLarge(bytes)) return JOBS[name](input as never) as JobOutput<Name>;
  return shared.run(name, input, { bytes, transfer }).catch((error: unknown) => {
    if (!(error instanceof ThreadError || error instanceof RangeError)) throw error;
    const failure = new ToolError(
      "reply_too_large",
      `The call ran, but its result is too large to read. ${error.message} Do not repeat a write; for a read, ask for less.`,
      "unknown",
    );
    throw Object.assign(failure, { cause: error });
  });
}
