import type { ToolAnnotations } from "@modelcontextprotocol/server";
import type { Person } from "./call-context.ts";

/** What a function is told about its call. */
export interface FunctionContext {
  /** Who is asking, if the agent may say so and has. */
  readonly person: Person | undefined;
  readonly agent: string;
  /** Opaque text that is the same for all of one owner's calls. Keep a caller's state under it. */
  readonly owner: string;
  /** Aborts when the call is cancelled or out of time. */
  readonly signal: AbortSignal;
  /** The AI SDK's name for `signal`. */
  readonly abortSignal: AbortSignal;
  /** For the AI SDK. It is new for each run. */
  readonly toolCallId: string;
  /** For the AI SDK. A pool never sees the conversation. */
  readonly messages: never[];
  /** For the AI SDK. A pool has none to give. */
  readonly context: never;
}

/**
 * A function that a pool offers as a tool. An AI SDK `tool()` is one.
 *
 * Of such a tool, the output of `toModelOutput` is the result, for programs too, and
 * `needsApproval` makes it a write. `outputSchema` and hooks such as `onInputStart` are ignored. If
 * a schema's library cannot give JSON Schema, the function still works, and `toolpool doctor`
 * warns.
 */
// oxlint-disable-next-line typescript/no-explicit-any -- Without `defineFunction`, only the schema knows the input.
export interface PoolFunction<Input = any> {
  readonly description?: string | ((options: never) => string) | undefined;
  readonly title?: string | undefined;
  /**
   * A Standard Schema, such as Zod's, a JSON Schema, or one of the AI SDK's. Default: no arguments.
   * For Valibot, use `toStandardJsonSchema`. To take an id past 2^53, use `z.coerce.bigint()`.
   */
  readonly inputSchema?: object | undefined;
  /** Without this, it is a write. */
  readonly readOnly?: boolean | undefined;
  /** Hints for approval rules. */
  readonly annotations?: Omit<ToolAnnotations, "readOnlyHint"> | undefined;
  /**
   * What it returns is sent as JSON: a `bigint` keeps its digits, a `Map` is an object, a `Set` a
   * list, and an `Error` its fields. Bytes are a file, also inside other data. What JSON cannot
   * say, such as `NaN` or a nested promise, fails the call. A generator gives its last value.
   */
  execute(input: Input, context: FunctionContext): unknown;
}

/** The parts of an AI SDK tool that a pool acts on. */
export interface AiToolParts {
  readonly needsApproval?: unknown;
  readonly contextSchema?: unknown;
  toModelOutput?(call: { toolCallId: string; input: unknown; output: unknown }): unknown;
}
