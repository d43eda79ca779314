import type { ProgramFailure } from "./program.ts";

export type Ending = { readonly ok: true; readonly value: unknown } | ProgramFailure;

export type FromWorker =
  | { readonly type: "started" }
  | { readonly type: "call"; readonly id: number; readonly name: string; readonly json: string }
  | { readonly type: "log"; readonly line: string }
  | {
      readonly type: "end";
      readonly ending: Ending;
      /** Whether the program has stopped and its memory has not grown, so that another may follow. */
      readonly isThreadFree: boolean;
    };

export type ToWorker = { readonly type: "run"; readonly code: string } | ToolAnswer;

export interface ToolAnswer {
  readonly type: "answer";
  readonly id: number;
  /** The JSON of `{ value }` or `{ error: { message, code } }`. */
  readonly json: string;
}
