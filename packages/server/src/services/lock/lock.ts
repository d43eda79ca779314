import { z } from "zod";
import { ConfigError } from "../../core/config-error.ts";
import { sortedJson } from "../../core/json.ts";
import type { ServiceCatalog, ServiceTool } from "../../services/tool-set.ts";
import type { ToolSettings } from "../../sources/service-config.ts";

const lockedTool = z.looseObject({ class: z.enum(["read", "write"]) });
const lockedService = z.object({
  instructions: z.string().optional(),
  tools: z.record(z.string(), lockedTool),
  // The rest is by tool too. A difference there is reported, and withholds no tool.
  returns: z.record(z.string(), z.string()).optional(),
  fullReturns: z.record(z.string(), z.string()).optional(),
  toolSettings: z.record(z.string(), z.looseObject({})).optional(),
  /** The pools that pin each name. */
  pinned: z.record(z.string(), z.array(z.string())).optional(),
});
const lockSchema = z.object({
  version: z.literal(1, "This release reads lock version 1. Upgrade toolpool."),
  services: z.record(z.string(), lockedService),
});

/** What a person has reviewed of each service: the content of `toolpool.lock.json`. */
export type Lock = z.infer<typeof lockSchema>;
export type LockedService = z.infer<typeof lockedService>;
type LockedTool = z.infer<typeof lockedTool>;

export function parseLock(input: unknown): Lock {
  const { data, error } = lockSchema.safeParse(input);
  if (!error) return data;
  throw new ConfigError(
    error.issues.slice(0, 5).map(({ path, message }) => ({
      path: z.core.toDotPath(["lock", ...path]),
      message: `${message.replace(/\.?$/, ".")} To make a new lock file, run toolpool lock.`,
    })),
  );
}

/** A service that the lock does not name has had nothing reviewed. */
export function lockedServiceIn({ services }: Lock, name: string): LockedService {
  return (Object.hasOwn(services, name) && services[name]) || { tools: {} };
}

/** The part of a lock that a running service obeys. The rest is the config's own, on record for review. */
export function enforcedOn(lock: Lock, name: string): LockedService {
  const { toolSettings: _settings, pinned: _pinned, ...enforced } = lockedServiceIn(lock, name);
  return enforced;
}

/** `pinned` has each pinned name of the service's, with the pools that pin it. */
export function lockService(
  { instructions, toolSet }: ServiceCatalog,
  toolSettings: ToolSettings = {},
  pinned: readonly (readonly [name: string, pools: string[]])[] = [],
): LockedService {
  const tools = [...toolSet.tools];
  const types = (key: "returns" | "fullReturns") => {
    const all = tools.flatMap(([name, tool]) => (tool[key] ? [[name, tool[key]]] : []));
    return all.length > 0 && { [key]: Object.fromEntries(all) };
  };
  const settings = Object.entries(toolSettings).map(([name, one]) => [
    name,
    typeof one.readWhen === "function" ? { ...one, readWhen: "(a function)" } : one,
  ]);
  return {
    ...(instructions && { instructions }),
    tools: Object.fromEntries(tools.map(([name, tool]) => [name, lockTool(tool)])),
    ...types("returns"),
    ...types("fullReturns"),
    ...(settings.length > 0 && { toolSettings: Object.fromEntries(settings) }),
    ...(pinned.length > 0 && { pinned: Object.fromEntries(pinned) }),
  };
}

/** Whether a tool is exactly as it was reviewed. */
export function isReviewed(tool: ServiceTool, { tools }: LockedService): boolean {
  const { name } = tool.definition;
  return Object.hasOwn(tools, name) && sortedJson(tools[name]) === sortedJson(lockTool(tool));
}

/** All of a tool that a model reads or a policy acts on. */
function lockTool({ definition, access }: ServiceTool): LockedTool {
  const { title, description, annotations, inputSchema, outputSchema } = definition;
  const parts = { title, description, annotations, inputSchema, outputSchema };
  const present = Object.entries(parts).filter(([, part]) => part !== undefined);
  return { class: access, ...Object.fromEntries(present) };
}
