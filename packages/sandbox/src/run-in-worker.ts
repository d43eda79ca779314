import { AsyncLocalStorage } from "node:async_hooks";
import { addAbortListener } from "node:events";
import type { Worker } from "node:worker_threads";
import type { Limits, SandboxOptions } from "./limits.ts";
import type { Ending, FromWorker, ToWorker } from "./messages.ts";
import { failure, type Program, type ProgramOutcome } from "./program.ts";
import type { Threads } from "./threads.ts";

/** Ending the thread is the one stop that no loop, regular expression or `catch` can resist. */
export async function runInWorker(
  program: Program & { readonly signal: AbortSignal },
  limits: Limits,
  threads: Threads,
  onEngineError: SandboxOptions["onEngineError"],
): Promise<ProgramOutcome> {
  let hasStarted = false;
  const engineFailure = (error: Error) => {
    onEngineError?.(error);
    const kind = (error as NodeJS.ErrnoException).code ?? error.name;
    return failure(
      "program_error",
      hasStarted
        ? `The engine stopped (${error.name}). Simplify the program.`
        : `The engine could not start (${kind}), so nothing ran. Call the tools one by one instead.`,
    );
  };
  let worker: Worker;
  try {
    worker = await threads.take();
  } catch (error) {
    // Some hosts allow no threads.
    return { ...engineFailure(error as Error), logs: [] };
  }
  const logs: string[] = [];
  const ended = Promise.withResolvers<Ending>();
  let isOver = false;
  let isThreadFree = false;

  // A late answer must not reach the thread's next program.
  const send = (message: ToWorker) => isOver || worker.postMessage(message);
  // Unbound, `callTool` would run in the async context of the program that started the thread.
  const onMessage = AsyncLocalStorage.bind((message: FromWorker) => {
    if (message.type === "started") hasStarted = true;
    else if (message.type === "log") logs.push(message.line);
    else if (message.type === "end") {
      isThreadFree = message.isThreadFree;
      ended.resolve(message.ending);
    } else {
      void answer(program, message.name, message.json).then((json) =>
        send({ type: "answer", id: message.id, json }),
      );
    }
  });
  const onError = (error: Error) => ended.resolve(engineFailure(error));
  worker.on("message", onMessage).on("error", onError);
  const tooSlow = `The program ran past its limit of ${limits.timeoutMs} ms. Do less in each program.`;
  const timer = setTimeout(
    () => ended.resolve(failure("program_timeout", tooSlow)),
    limits.timeoutMs,
  );
  const cancellation = addAbortListener(program.signal, () => ended.reject(program.signal.reason));

  try {
    send({ type: "run", code: program.code });
    return { ...(await ended.promise), logs };
  } finally {
    // First, so that a call still in the queue is never made.
    worker.off("message", onMessage).off("error", onError);
    isOver = true;
    clearTimeout(timer);
    cancellation[Symbol.dispose]();
    if (isThreadFree) threads.giveBack(worker);
    else await worker.terminate();
  }
}

async function answer(
  { callTool, argumentsAsJson }: Program,
  name: string,
  json: string,
): Promise<string> {
  try {
    const args: unknown = argumentsAsJson ? json : JSON.parse(json);
    return JSON.stringify({ value: await callTool(name, args) });
  } catch (error) {
    const message = error instanceof Error ? error.message : "The tool failed.";
    const code = error instanceof Error && "code" in error ? error.code : undefined;
    return JSON.stringify({
      error: { message, code: typeof code === "string" ? code : undefined },
    });
  }
}
