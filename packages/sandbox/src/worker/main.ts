// The thread that runs one program. The host ends it at the first "end" message.
import { parentPort, workerData } from "node:worker_threads";
import type { QuickJSDeferredPromise, QuickJSHandle } from "quickjs-emscripten-core";
import { MiB } from "../limits.ts";
import type { Ending, FromWorker, ToolAnswer, WorkerInput } from "../messages.ts";
import { failure } from "../program.ts";
import { compile, placeIn } from "./compile.ts";
import { startEngine } from "./engine.ts";
import { readJson } from "./guest-values.ts";
import { PRELUDE } from "./prelude.ts";

// Answers wait in the host's memory until the program takes them, so few may be on their way.
const MAX_CALLS_IN_FLIGHT = 16;
const MAX_NAME_LENGTH = 200;
const MAX_LOG_LENGTH = 16_000;
const MAX_ERROR_LENGTH = 4000;

const { code, limits }: WorkerInput = workerData;
const engine = await startEngine(limits.memoryBytes);
const { context } = engine;

const unsent: { id: number; name: string; args: QuickJSHandle }[] = [];
const unanswered = new Map<number, QuickJSDeferredPromise>();
let callCount = 0;
let logLength = 0;
let returned: Ending | undefined;
let hasEnded = false;

function post(message: FromWorker): void {
  if (!hasEnded) parentPort?.postMessage(message);
}

function end(ending: Ending): void {
  post({ type: "end", ending: engine.isOutOfMemory() ? outOfMemory() : ending });
  hasEnded = true;
}

function outOfMemory(): Ending {
  const message = `The program needs more than its ${limits.memoryBytes / MiB} MiB. Hold less at once.`;
  return failure("out_of_memory", message);
}

function call(name: QuickJSHandle, args: QuickJSHandle): QuickJSHandle {
  const answer = context.newPromise();
  callCount += 1;
  if (callCount > limits.maxToolCalls) {
    const message = `The program passed its limit of ${limits.maxToolCalls} tool calls. Make fewer.`;
    end(failure("too_many_calls", message));
  } else {
    unanswered.set(callCount, answer);
    unsent.push({
      id: callCount,
      name: context.getString(name).slice(0, MAX_NAME_LENGTH),
      args: args.dup(),
    });
    sendCalls();
  }
  return answer.handle;
}

function sendCalls(): void {
  for (const { id, name, args } of unsent.splice(
    0,
    MAX_CALLS_IN_FLIGHT - (unanswered.size - unsent.length),
  )) {
    const read = args.consume((json) => readJson(context, json, `The argument of ${name}`));
    if (read.ok) post({ type: "call", id, name, args: read.value });
    else end(read);
  }
}

function log(text: QuickJSHandle): void {
  if (logLength > MAX_LOG_LENGTH) return;
  const line = context.getString(text);
  const room = MAX_LOG_LENGTH - logLength;
  logLength += line.length + 1;
  const isCut = logLength > MAX_LOG_LENGTH;
  post({
    type: "log",
    line: isCut ? `${line.slice(0, room).toWellFormed()}… (the log is cut here)` : line,
  });
}

function succeed(json: QuickJSHandle): void {
  returned = readJson(context, json, "The returned value");
}

function fail(error: QuickJSHandle, stack: QuickJSHandle): void {
  const text = context.getString(error).slice(0, MAX_ERROR_LENGTH).toWellFormed();
  // A request beyond what WebAssembly can address fails without an attempt to grow.
  if (/^InternalError: (?:out of memory|string too long)/.test(text)) end(outOfMemory());
  else end(failure("program_error", text + placeIn(context.getString(stack))));
}

/** Lets the program go on as far as it can. Like Node, it finishes the calls that nobody awaits. */
function advance(step: () => void): void {
  try {
    step();
    context.runtime.executePendingJobs();
  } catch (error) {
    if (!engine.isOutOfMemory()) throw error;
  }
  if (unanswered.size > 0 && !engine.isOutOfMemory()) return;
  end(returned ?? failure("program_error", "The program awaits a promise that can never settle."));
}

parentPort?.on("message", ({ id, json }: ToolAnswer) =>
  advance(() => {
    context.newString(json).consume((answer) => unanswered.get(id)?.resolve(answer));
    unanswered.delete(id);
    sendCalls();
  }),
);

advance(() => {
  const hostFunctions = [call, log, succeed, fail].map((fn) => context.newFunction(fn.name, fn));
  const prelude = context.unwrapResult(context.evalCode(PRELUDE, "prelude.js"));
  const run = context.unwrapResult(context.callFunction(prelude, context.undefined, hostFunctions));
  const program = compile(context, code);
  if ("ok" in program) end(program);
  else context.callFunction(run, context.undefined, program);
});
