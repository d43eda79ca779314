import { availableParallelism } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Limits } from "./limits.ts";
import { THREAD_CODE } from "./thread-code.ts";

// The engine counts only part of the stack that it uses, so the thread needs far more than its limit.
const THREAD_STACK_MB = 32;
const MAX_IDLE_MS = 30_000;
// A start holds up the event loop, and then keeps a core busy for about 200 ms. So a burst of
// programs starts threads one by one, no faster than the cores can get through them.
const BETWEEN_STARTS_MS = Math.max(25, 200 / availableParallelism());

/** Keeps threads for a while between programs, since starting one costs more than most programs. */
export class Threads {
  readonly #limits: Limits;
  /** Each with the timer that ends it. */
  readonly #idle = new Map<Worker, NodeJS.Timeout>();
  #mayStart: Promise<unknown> = Promise.resolve();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** The thread that was used last, so that those left over from a burst expire. */
  async take(): Promise<Worker> {
    const worker = [...this.#idle.keys()].at(-1) ?? (await this.#startInTurn());
    this.#forget(worker);
    worker.ref();
    return worker;
  }

  giveBack(worker: Worker): void {
    worker.unref();
    this.#idle.set(worker, setTimeout(() => void this.#end(worker), MAX_IDLE_MS).unref());
  }

  async close(): Promise<void> {
    await Promise.all([...this.#idle.keys()].map((worker) => this.#end(worker)));
  }

  #startInTurn(): Promise<Worker> {
    const started = this.#mayStart.then(() => this.#start());
    this.#mayStart = started.then(() => sleep(BETWEEN_STARTS_MS)).catch(() => {});
    return started;
  }

  #start(): Worker {
    const worker = new Worker(THREAD_CODE, {
      eval: true,
      workerData: this.#limits,
      env: {},
      execArgv: ["--input-type=module"],
      resourceLimits: { stackSizeMb: THREAD_STACK_MB },
    });
    return worker.on("error", () => this.#forget(worker));
  }

  async #end(worker: Worker): Promise<void> {
    this.#forget(worker);
    await worker.terminate();
  }

  #forget(worker: Worker): void {
    clearTimeout(this.#idle.get(worker));
    this.#idle.delete(worker);
  }
}
