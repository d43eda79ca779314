import { findText } from "./find-text.ts";
import {
  classifyTexts,
  compactJson,
  jsonForEve,
  outlineJson,
  redactData,
  splitMessage,
} from "./json-jobs.ts";
import { evaluate } from "./select/evaluate.ts";

/**
 * The work that can run on a thread. Each job is a pure function whose argument and result survive
 * a structured clone. Raw JSON numbers do not, so data crosses as JSON text. An `ArrayBuffer` in a
 * result moves to the main thread.
 */
export const JOBS = {
  find: findText,
  select: evaluate,
  classifyTexts,
  compactJson,
  jsonForEve,
  outlineJson,
  redactData,
  splitMessage,
};

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobOutput<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface JobRequest {
  readonly name: JobName;
  readonly input: unknown;
}
