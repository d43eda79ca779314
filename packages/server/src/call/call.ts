import { isObject, type JsonObject } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import type { PoolTool } from "../catalog/section.ts";
import type { Access, CallContext, Caller } from "../core/call-context.ts";
import { ToolError } from "../core/outcome.ts";
import type { CompactForm } from "../result/compact/form.ts";
import type { Presenter } from "../result/presenter.ts";
import type { WriteLog } from "./write-log.ts";

const MAX_KEY_LENGTH = 256;

/** A call as an agent or a program made it. */
export interface Call {
  readonly name: string;
  readonly args: JsonObject;
  /** The request's `Idempotency-Key` header. */
  readonly keyHeader?: string | null;
  /** What `toolpool.check` told the host that this call means. */
  readonly digest?: unknown;
  /** The plan that the host has approved for this program. */
  readonly plan?: string | undefined;
  /** How long ago the model requested it. It may have waited for approval since. */
  readonly ageMs?: number;
  /** The reserved argument `_callOrigin`, as it was sent. */
  readonly origin?: unknown;
  /** Set by a host whose own program will read the result, so that it need not fit a model. */
  readonly wantsWhole?: boolean;
  /** Set by a host that can show its model a text in place of the result. */
  readonly wantsCompact?: boolean;
}

/** The way that a call comes in: a pool's surface, or one run of a program. */
export interface EntryPoint {
  /** The pool's own tools that can be named here. */
  readonly own: ReadonlyMap<string, OwnTool | Wrapper>;
  /** Set where a service's tool cannot be named directly: what to tell the model instead. */
  readonly whyNotDirect?: string;
  /** The names that can be given directly all the same. */
  readonly pinned?: ReadonlySet<string>;
  readonly scope?: Scope;
  readonly program?: { readonly name: string; readonly writes: WriteLog };
  /** Makes a result fit its reader, and adds the notes. A program has its own way to read one. */
  readonly presenter?: Presenter;
  /** Applies the `select` of a tool's settings. A program gets the whole result. */
  readonly narrow?: (
    result: CallToolResult,
    tool: PoolTool,
    context: CallContext,
    minTtlMs: number,
  ) => Promise<CallToolResult>;
}

/** What a call may reach, where that is less than all that the pool offers. */
export interface Scope {
  /** Set on a path that was approved as a read: why it cannot write, and what to do instead. */
  readonly whyNoWrites?: string | undefined;
  /** The only service tools that may be called, by their published names, with the class that each had. */
  readonly declared?: ReadonlyMap<string, Access> | undefined;
}

/** A tool that the pool answers itself. Both methods throw a `ToolError` for the model to see. */
export interface OwnTool {
  readonly definition: Tool;
  /** Whether its result must reach the host as it is, never paged. */
  readonly staysWhole: boolean | ((args: JsonObject) => boolean);
  /** A key of its result that the model gets even if the rest is paged. */
  readonly unpagedKey?: string;
  /** How its result may be shortened for a model, if at all. */
  readonly compactForm?: ((args: JsonObject) => CompactForm | undefined) | undefined;
  check(args: JsonObject): JsonObject;
  /** For a program: the services' tools that it declares, if it declares any. */
  readonly declaredIn?: ((args: JsonObject) => readonly string[] | undefined) | undefined;
  run(args: JsonObject, context: CallContext, scope: Scope): Promise<CallToolResult>;
}

/** A tool of the pool that only carries a call to a service's tool, such as `call_tool`. */
export interface Wrapper {
  readonly definition: Tool;
  readonly whyNoWrites?: string;
  unwrap(args: JsonObject): { readonly name: string } & Pick<CallTarget, "args" | "refine">;
}

/** The tool that a call turns out to be for. */
export interface CallTarget {
  readonly tool: PoolTool | OwnTool;
  readonly args: JsonObject;
  readonly access: Access;
  readonly scope: Scope;
  /** The arguments of the wrapper that it came in, if it came in one. */
  readonly wrapperArgs?: JsonObject;
  /** Whether the arguments name stored files. */
  readonly hasFiles?: boolean;
  /** What the wrapper was asked to make of the result. */
  readonly refine?: (result: CallToolResult, caller: Caller) => Promise<CallToolResult>;
}

export function isWrapper(tool: OwnTool | Wrapper | undefined): tool is Wrapper {
  return tool !== undefined && "unwrap" in tool;
}

export function isOwn(tool: PoolTool | OwnTool): tool is OwnTool {
  return "run" in tool;
}

export function accessOf({ annotations }: Tool): Access {
  return annotations?.readOnlyHint === true ? "read" : "write";
}

/**
 * Takes the reserved `_callId` out of a call's arguments. With `wraps`, the tool passes
 * `arguments` on to a service, and a key may be in there too.
 */
export function takeCallId(
  args: JsonObject,
  wraps: boolean,
): { args: JsonObject; callId: unknown } {
  const { _callId: callId, ...rest } = args;
  if (!wraps || !isObject(rest.arguments)) return { args: rest, callId };
  const inner = takeCallId(rest.arguments, false);
  // The outer one wins: the host sets it, while the model writes the inner arguments.
  return { args: { ...rest, arguments: inner.args }, callId: callId ?? inner.callId };
}

/** A write's key, if it has one. The argument wins, since a header may be set for many calls. */
export function writeKeyOf(callId: unknown, header?: string | null): string | undefined {
  const key = callId ?? header?.replace(/^"(.*)"$/, "$1");
  if (key === undefined) return undefined;
  if (typeof key === "string" && key !== "" && key.length <= MAX_KEY_LENGTH) return key;
  throw new ToolError(
    "invalid_write_key",
    `A write's key (_callId or Idempotency-Key) is a string of 1 to ${MAX_KEY_LENGTH} characters. Nothing ran. Send a valid key, or none.`,
  );
}
