import { hash } from "node:crypto";
import { type JsonObject, originalNames, withDefaults } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import type { Pool } from "../catalog/pool.ts";
import type { PoolTool } from "../catalog/section.ts";
import type { Access, Requester } from "../core/call-context.ts";
import { sortedJson } from "../core/json.ts";
import { ToolError } from "../core/outcome.ts";
import { originalNamesOf } from "../services/tool-set.ts";
import { locationOf } from "../sources/service-config.ts";
import { accessOf, type CallTarget, isOwn, type OwnTool } from "./call.ts";

interface ResolvedTool {
  /** Absent for a tool of the pool itself. */
  readonly service?: string;
  /** Its name at the service. */
  readonly tool: string;
  /** Its other names there, such as an `operationId` and a route. */
  readonly aliases: readonly string[];
  /** Its published name. */
  readonly name: string;
  readonly class: Access;
  readonly annotations: Tool["annotations"];
}

/** What a call will run: the answer of `toolpool.check`. */
export interface ResolvedCall extends ResolvedTool {
  readonly arguments: JsonObject;
  /** The arguments with the defaults of the tool's schema, if the call leaves any of those out. */
  readonly withDefaults?: JsonObject;
  /** The services' tools that a program declares. */
  readonly tools?: readonly ResolvedTool[];
  readonly digest: string;
}

/** A host sends this in place of a digest for a call that it let through as a read, unchecked. */
const ANY_READ = "read";

/** `target` has been vetted, so its arguments are those that the tool would get. */
export async function resolvedCall(
  pool: Pool,
  target: CallTarget,
  requester: Requester,
): Promise<ResolvedCall> {
  const { tool, args } = target;
  const declared = await declaredTools(pool, target, requester);
  const filled = withDefaults(tool.definition.inputSchema, args) as JsonObject;
  return {
    ...describe(tool),
    arguments: args,
    ...(filled !== args && { withDefaults: filled }),
    ...(declared && { tools: declared.map(describe) }),
    digest: digestOf(pool, target, declared),
  };
}

/** Refuses a call that no longer means what its host was told, and so what was approved. */
export async function requireSameMeaning(
  digest: unknown,
  pool: Pool,
  target: CallTarget,
  requester: Requester,
): Promise<void> {
  if (digest === ANY_READ && target.access === "read") return;
  if (digest === digestOf(pool, target, await declaredTools(pool, target, requester))) return;
  throw new ToolError(
    "tool_changed",
    `${target.tool.definition.name} has changed since this call was checked, so it did not run. Request it again if the task still needs it.`,
  );
}

async function declaredTools(
  pool: Pool,
  { tool, args }: CallTarget,
  requester: Requester,
): Promise<PoolTool[] | undefined> {
  const names = isOwn(tool) ? tool.declaredIn?.(args) : undefined;
  return names && Promise.all(names.map((name) => pool.find(name, requester)));
}

function digestOf(
  pool: Pool,
  { tool, args, access, wrapperArgs }: CallTarget,
  declared: readonly PoolTool[] = [],
): string {
  const { inputSchema } = tool.definition;
  // A host adds its own to a listed tool's arguments after the check.
  // So there the digest holds the schema, which decides how a read's arguments are mended.
  const input = wrapperArgs || isOwn(tool) ? args : access === "read" && inputSchema;
  const identities = [tool, ...declared].map(identityOf);
  const defaults = withDefaults(inputSchema, {});
  const meaning = [pool.name, identities, input, defaults, [...originalNames(inputSchema)]];
  return hash("sha256", sortedJson(meaning), "base64url").slice(0, 22);
}

function describe(tool: PoolTool | OwnTool): ResolvedTool {
  const { name, annotations } = tool.definition;
  const [original = name, ...aliases] = isOwn(tool) ? [] : originalNamesOf(tool.source);
  return {
    ...(!isOwn(tool) && { service: tool.service.name }),
    tool: original,
    aliases,
    name,
    class: accessOf(tool.definition),
    annotations,
  };
}

/** A new title or description changes nothing that runs, so a waiting approval outlasts it. */
function identityOf(tool: PoolTool | OwnTool): unknown {
  const { annotations, ...names } = describe(tool);
  const location = isOwn(tool) ? [] : locationOf(tool.service.setup.config);
  return [names, { ...annotations, title: undefined }, location];
}
