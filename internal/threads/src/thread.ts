import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import { type Transferable, Worker } from "node:worker_threads";
import type { FromThread, ToThread } from "./messages.ts";

interface ThreadOptions {
  /** The thread's `workerData`. */
  readonly data?: unknown;
  readonly heapMb?: number;
  /** The heap for new objects. The default is the least, which suits a thread that makes few. */
  readonly youngMb?: number;
  readonly stackMb?: number;
  /** Ends the thread once it has had no request for this long. By default it stays. */
  readonly idleMs?: number;
}

interface RequestOptions<Note> {
  /** Counted from now, so it includes the thread's start and its earlier requests. */
  readonly timeoutMs?: number;
  readonly signal?: AbortSignal;
  /** Memory that moves to the thread, instead of being copied. */
  readonly transfer?: readonly Transferable[];
  readonly onNote?: (note: Note) => void;
}

interface Waiting<Reply, Note> extends PromiseWithResolvers<Reply> {
  readonly onNote: ((note: Note) => void) | undefined;
}

/** The thread ended before it replied. It is `stopped` by its owner, or for another request. */
export class ThreadError extends Error {
  override readonly name = "ThreadError";
  readonly code: "timeout" | "out_of_memory" | "stopped";

  constructor(code: ThreadError["code"], message: string) {
    super(message);
    this.code = code;
  }
}

/**
 * A worker thread whose code calls `serve`. It starts with a request, and again after it has ended.
 * It sees no environment, and keeps the process alive only while a request waits.
 *
 * @example await new Thread<string, number>(THREAD_CODE).ask("text", { timeoutMs: 1000 });
 */
export class Thread<Request, Reply, Note = never> {
  readonly #code: string;
  readonly #options: ThreadOptions;
  readonly #waiting = new Map<number, Waiting<Reply, Note>>();
  #worker: Worker | undefined;
  #exited: Promise<unknown> | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #lastId = 0;

  /** `code` is the text of a module: a `thread-code.ts`, which the build fills in. */
  constructor(code: string, options: ThreadOptions = {}) {
    this.#code = code;
    this.#options = options;
  }

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  /** A timeout or an abort ends the thread, which is the one stop that no loop can resist. */
  async ask(request: Request, options: RequestOptions<Note> = {}): Promise<Reply> {
    const { timeoutMs, signal, transfer, onNote } = options;
    signal?.throwIfAborted();
    const worker = (this.#worker ??= this.#start());
    const id = ++this.#lastId;
    // Unbound, it would run in the async context of the request that started the thread.
    const waiting = {
      ...Promise.withResolvers<Reply>(),
      onNote: onNote && AsyncLocalStorage.bind(onNote),
    };
    const giveUp = (reason: unknown) => {
      waiting.reject(reason);
      void this.stop();
    };
    const timeOut = () => giveUp(new ThreadError("timeout", `It took over ${timeoutMs} ms.`));
    const timer = timeoutMs === undefined ? undefined : setTimeout(timeOut, timeoutMs);
    const cancellation = signal && addAbortListener(signal, () => giveUp(signal.reason));
    this.#waiting.set(id, waiting);
    clearTimeout(this.#idleTimer);
    worker.ref();
    try {
      worker.postMessage({ id, request } satisfies ToThread<Request>, transfer);
      return await waiting.promise;
    } finally {
      clearTimeout(timer);
      cancellation?.[Symbol.dispose]();
      this.#waiting.delete(id);
      if (this.#waiting.size === 0 && this.#worker === worker) this.#rest(worker);
    }
  }

  /** Sends a request that gets no reply, if the thread is running. */
  tell(request: Request): void {
    this.#worker?.postMessage({ request } satisfies ToThread<Request>);
  }

  /** Fails the requests that wait, and resolves once the thread is gone. */
  async stop(): Promise<void> {
    this.#end(new ThreadError("stopped", "The thread was stopped."));
    await this.#exited;
  }

  #start(): Worker {
    const { data, heapMb, youngMb = 3, stackMb } = this.#options;
    const worker = new Worker(this.#code, {
      eval: true,
      workerData: data,
      env: {},
      execArgv: ["--input-type=module"],
      resourceLimits: {
        maxOldGenerationSizeMb: heapMb,
        maxYoungGenerationSizeMb: youngMb,
        stackSizeMb: stackMb,
      },
    });
    // A thread that was replaced may still report its end.
    const fail = (error: Error) => this.#worker === worker && this.#end(error);
    return worker
      .on("message", (message: FromThread<Reply, Note>) => this.#receive(message))
      .on("error", (error: NodeJS.ErrnoException) => {
        const isFull = error.code === "ERR_WORKER_OUT_OF_MEMORY";
        fail(isFull ? new ThreadError("out_of_memory", "It ran out of memory.") : error);
      })
      .on("exit", () => fail(new ThreadError("stopped", "The thread exited.")));
  }

  #receive(message: FromThread<Reply, Note>): void {
    const waiting = this.#waiting.get(message.id);
    if ("note" in message) waiting?.onNote?.(message.note);
    else if ("error" in message) waiting?.reject(message.error);
    else waiting?.resolve(message.reply);
  }

  #rest(worker: Worker): void {
    worker.unref();
    const { idleMs } = this.#options;
    if (idleMs !== undefined) this.#idleTimer = setTimeout(() => void this.stop(), idleMs).unref();
  }

  #end(reason: Error): void {
    clearTimeout(this.#idleTimer);
    this.#exited = this.#worker?.terminate() ?? this.#exited;
    this.#worker = undefined;
    for (const { reject } of this.#waiting.values()) reject(reason);
    this.#waiting.clear();
  }
}
