import { addAbortListener } from "node:events";
import { extname } from "node:path";
import { Worker } from "node:worker_threads";
import type { Limits } from "./limits.ts";
import type { Ending, FromWorker, ToolAnswer, WorkerInput } from "./messages.ts";
import { failure, type Program, type ProgramOutcome } from "./program.ts";

const WORKER_FILE = new URL(`./worker/main${extname(import.meta.filename)}`, import.meta.url);
// The engine counts only part of the stack that it uses, so the thread needs far more than its limit.
const THREAD_STACK_MB = 32;

/** Ending the thread is the one stop that no loop, regular expression or `catch` can resist. */
export async function runInWorker(
  program: Required<Program>,
  limits: Limits,
): Promise<ProgramOutcome> {
  const worker = new Worker(WORKER_FILE, {
    workerData: { code: program.code, limits } satisfies WorkerInput,
    env: {},
    execArgv: [],
    resourceLimits: { stackSizeMb: THREAD_STACK_MB },
  });
  const logs: string[] = [];
  const ended = Promise.withResolvers<Ending>();

  const onMessage = (message: FromWorker) => {
    if (message.type === "log") logs.push(message.line);
    else if (message.type === "end") ended.resolve(message.ending);
    else {
      void answer(program, message.name, message.args).then((json) =>
        worker.postMessage({ id: message.id, json } satisfies ToolAnswer),
      );
    }
  };
  worker.on("message", onMessage);
  worker.on("error", ({ name }: Error) =>
    ended.resolve(failure("program_error", `The engine stopped (${name}). Simplify the program.`)),
  );
  const tooSlow = `The program ran past its limit of ${limits.timeoutMs} ms. Do less in each program.`;
  const timer = setTimeout(
    () => ended.resolve(failure("program_timeout", tooSlow)),
    limits.timeoutMs,
  );
  const cancellation = addAbortListener(program.signal, () => ended.reject(program.signal.reason));

  try {
    return { ...(await ended.promise), logs };
  } finally {
    // First, so that a call still in the queue is never made.
    worker.off("message", onMessage);
    clearTimeout(timer);
    cancellation[Symbol.dispose]();
    await worker.terminate();
  }
}

async function answer({ callTool }: Program, name: string, args: unknown): Promise<string> {
  try {
    return JSON.stringify({ value: await callTool(name, args) });
  } catch (error) {
    const message = error instanceof Error ? error.message : "The tool failed.";
    const code = error instanceof Error && "code" in error ? error.code : undefined;
    return JSON.stringify({
      error: { message, code: typeof code === "string" ? code : undefined },
    });
  }
}
