// The thread in which one long selection runs.
import { parentPort, workerData } from "node:worker_threads";
import { evaluate, type Selection } from "./evaluate.ts";

parentPort?.postMessage(evaluate(workerData as Selection));
