import type { Limits } from "./limits.ts";
import type { ProgramFailure } from "./program.ts";

export interface WorkerInput {
  readonly code: string;
  readonly limits: Limits;
}

export type Ending = { readonly ok: true; readonly value: unknown } | ProgramFailure;

export type FromWorker =
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly args: unknown }
  | { readonly type: "log"; readonly line: string }
  | { readonly type: "end"; readonly ending: Ending };

export interface ToolAnswer {
  readonly id: number;
  /** The JSON of `{ value }` or `{ error: { message, code } }`. */
  readonly json: string;
}
