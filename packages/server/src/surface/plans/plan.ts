import { hash } from "node:crypto";
import type { JsonObject } from "@internal/helpers";
import type { ResolvedCall } from "../../call/resolved-call.ts";
import type { Note } from "../../core/call-context.ts";
import { sortedJson } from "../../core/json.ts";
import type { ToolErrorCode } from "../../core/outcome.ts";
import type { Program } from "../programs/program-calls.ts";
import { Placeholders } from "./placeholders.ts";

/** What a rehearsal found that a program will do. Later releases must read it as it is stored. */
export interface Plan {
  readonly version: 1;
  readonly id: string;
  /** A hash of its owner and its pool. */
  readonly owner: string;
  readonly pool: string;
  readonly agent: string;
  readonly program: Program;
  /** Decides the program's random values and its writes' keys. A plan that follows on keeps it. */
  readonly seed: string;
  /** What the program's clock says. */
  readonly now: number;
  readonly expiresAt: number;
  /** The answers that the program gets again, in the order of its calls. */
  readonly record: readonly RecordedCall[];
  /** What the pool had to say of those calls, such as that there are more pages. */
  readonly notes: readonly Note[];
  readonly steps: readonly Step[];
  /** The tools of the steps, as they were when they were judged. */
  readonly tools: readonly ResolvedCall[];
  /** The reads that the host lets through with any arguments. */
  readonly clearedTools: readonly string[];
  /** Whether the rehearsal reached the program's end. */
  readonly isComplete: boolean;
  /** Set if the program is known to fail. It then has no steps. */
  readonly failure?: CallError;
}

interface CallError {
  readonly code: ToolErrorCode;
  readonly message: string;
}

/** The JSON that a call gave the program, or the error. */
export type Answer = { readonly json: string } | { readonly error: CallError };

export interface RecordedCall {
  /** From `callKey`. */
  readonly call: string;
  /** Absent for a read that looks at what the writes did, and so runs again. */
  readonly answer?: Answer;
}

/** A call that was collected and not run: a write, or a read that has to wait. */
export interface Step {
  /** The call as the program made it. Its arguments may hold placeholders. */
  readonly call: { readonly name: string; readonly args: JsonObject };
  /** The published name of the tool that it reaches. */
  readonly tool: string;
  /** What that tool gets, where that is not `call.args`. */
  readonly arguments?: JsonObject;
  /** The same with the defaults of its schema, if the call leaves any of those out. */
  readonly withDefaults?: JsonObject;
  readonly isWrite: boolean;
  /** Set on a read that the host has yet to judge. The rehearsal stopped there. */
  readonly isHeld?: true;
}

export function callKey(name: string, args: unknown): string {
  return hash("sha256", sortedJson([name, args]), "base64url").slice(0, 22);
}

/** Gives each of `items` out once, by its key, and those of one key in order. */
export function takerOf<T>(
  items: Iterable<T>,
  keyOf: (item: T) => string,
): (key: string) => T | undefined {
  const byKey = Map.groupBy([...items].reverse(), keyOf);
  return (key) => byKey.get(key)?.pop();
}

/** A plan as a host judges it, and as its owner or an operator reads it. */
export function viewOf(plan: Plan): object {
  const { id, pool, agent, program, expiresAt, isComplete, tools } = plan;
  const placeholders = new Placeholders(plan.id);
  const steps = plan.steps.map(
    ({ call, tool, arguments: args = call.args, withDefaults, isHeld }) => ({
      tool,
      arguments: placeholders.describe(args),
      ...(withDefaults && { withDefaults: placeholders.describe(withDefaults) }),
      ...(placeholders.areIn(args) && { derived: placeholders.pathsIn(args) }),
      ...(isHeld && { isHeld }),
    }),
  );
  const expires = new Date(expiresAt).toISOString();
  return { id, pool, agent, expires, isComplete, steps, tools, code: program.code };
}
