import { type JsonObject, originalArguments } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import type { Pool } from "../catalog/pool.ts";
import { checkArguments } from "../catalog/schemas/check-arguments.ts";
import type { PoolTool } from "../catalog/section.ts";
import type { Requester } from "../core/call-context.ts";
import { ToolError } from "../core/outcome.ts";
import { haveSamePolicy } from "../services/policy.ts";
import { accessOf, type CallTarget, type EntryPoint, isWrapper, type Scope } from "./call.ts";

/** Finds the tool that a name stands for, and takes a wrapper off. */
export async function resolve(
  pool: Pool,
  { own, whyNotDirect, pinned, scope = {} }: EntryPoint,
  name: string,
  args: JsonObject,
  requester: Requester,
): Promise<CallTarget> {
  const named = own.get(name);
  if (isWrapper(named)) {
    const inner = named.unwrap(args);
    const tool = await pool.find(inner.name, requester);
    return {
      tool,
      args: inner.args,
      access: tool.source.access,
      scope: { ...scope, whyNoWrites: scope.whyNoWrites ?? named.whyNoWrites },
      wrapperArgs: args,
      refine: inner.refine,
    };
  }
  if (named) return { tool: named, args, access: accessOf(named.definition), scope };
  if (whyNotDirect !== undefined && !pinned?.has(name))
    throw new ToolError("unknown_tool", whyNotDirect);
  const tool = await pool.find(name, requester);
  // The native surface lists some arguments under other names.
  const given = originalArguments(
    tool.definition.inputSchema,
    args,
    (problem) => new ToolError("invalid_arguments", problem),
  );
  return { tool, args: given, access: tool.source.access, scope };
}

/** Why a service's tool may not be called within this scope, if it may not. */
export function refusalOf(
  pool: Pool,
  { source, definition: { name } }: PoolTool,
  { whyNoWrites, declared }: Scope,
): ToolError | undefined {
  const isWrite = source.access === "write";
  if (isWrite && pool.config.readOnly) {
    return new ToolError(
      "pool_read_only",
      `${name} is a write, and the pool "${pool.name}" is read-only. Nothing was changed. Tell the user that this cannot be done from here.`,
    );
  }
  if (isWrite && whyNoWrites !== undefined) {
    return new ToolError("not_a_read", `${name} is a write, and did not run: ${whyNoWrites}`);
  }
  if (declared && !declared.has(name)) {
    return new ToolError(
      "not_declared",
      `${name} is not in this program's "tools", and did not run. Name there every tool that the program calls.`,
    );
  }
  // Under plain names a read that becomes a write keeps its name, and nobody was asked about it.
  if (isWrite && declared?.get(name) === "read") {
    return new ToolError("tool_changed", `${name} has just become a write, so it did not run.`);
  }
  return undefined;
}

/** The refusal of arguments that the read form of a tool does not take. */
export async function notARead(
  pool: Pool,
  { service, source, definition }: PoolTool,
  requester: Requester,
): Promise<ToolError> {
  const { catalog } = await pool.view(requester, 0);
  const write = catalog.tools.find(
    (tool) =>
      tool.service === service &&
      tool.source.access === "write" &&
      tool.source.definition.name === source.definition.name,
  );
  const next =
    write && !pool.config.readOnly
      ? `For anything else, call the write ${write.definition.name}.`
      : "Nothing else can be done with it from here.";
  return new ToolError(
    "not_a_read",
    `${definition.name} takes only arguments that are known to read, and these are not, so nothing ran. See its description, and give each argument that it names. ${next}`,
  );
}

/** For a call that has waited, or is a program's, while the config was replaced. */
export function requireStillAllowed(
  newest: Pool | undefined,
  tool: PoolTool,
  { agent }: Requester,
  isInProgram: boolean,
): void {
  const code = newest?.config.code;
  const mayRunCode = code === "write" || (code !== false && tool.source.access === "read");
  if (
    !newest?.config.agents.includes(agent) ||
    !newest.permits(tool) ||
    (isInProgram && !mayRunCode)
  ) {
    throw new ToolError(
      "access_revoked",
      `The pool's operator has taken away access to ${tool.definition.name}, so it did not run. Tell the user.`,
    );
  }
  const refusal = refusalOf(newest, tool, {});
  if (refusal) throw refusal;
  const successor = newest.services.find(({ name }) => name === tool.service.name);
  if (successor && !haveSamePolicy(successor, tool.service)) {
    throw new ToolError(
      "tool_changed",
      `The pool's operator has just changed the rules for ${tool.definition.name}, so it did not run. Search for it again.`,
    );
  }
}

/** The arguments for a service's tool: a read's mended if need be, and a write's as approved. */
export function vetArguments(tool: Tool, { args, access, wrapperArgs }: CallTarget): JsonObject {
  const mayMend = access === "read";
  if (!wrapperArgs) return checkArguments(tool, args, { mayMend });
  const isText = typeof wrapperArgs.arguments === "string";
  const wrapper = mayMend ? "call_tool" : "call_write_tool";
  return checkArguments(tool, args, {
    mayMend,
    flaw: isText && !mayMend ? "arguments must be an object, and not text" : undefined,
    spell: (corrected) => `${wrapper}(${JSON.stringify({ ...wrapperArgs, arguments: corrected })})`,
  });
}
