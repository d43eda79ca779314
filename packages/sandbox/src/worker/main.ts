// A thread that runs programs one after another, each in an engine that nothing has used before.
import { parentPort, workerData } from "node:worker_threads";
import type { Limits } from "../limits.ts";
import type { FromWorker, ToWorker } from "../messages.ts";
import { startEngine } from "./engine.ts";
import { BoundedMemory } from "./memory.ts";
import { Run } from "./run.ts";

const limits: Limits = workerData;
const memory = new BoundedMemory(limits.memoryBytes);
let run: Run | undefined;

function post(message: FromWorker): void {
  if (message.type === "end") run = undefined;
  parentPort?.postMessage(message);
}

async function start(code: string): Promise<void> {
  run = new Run(await startEngine(memory), limits, post);
  post({ type: "started" });
  run.start(code);
}

parentPort?.on("message", (message: ToWorker) => {
  if (message.type === "run") void start(message.code);
  // Answers that were on their way when a program ended arrive before the next one starts.
  else run?.answer(message);
});
