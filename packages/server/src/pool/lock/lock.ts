import { z } from "zod";
import { ConfigError } from "../../core/config-error.ts";
import { sortedJson } from "../../core/json.ts";
import type { ServiceCatalog, ServiceTool } from "../../sources/mcp/list-tools.ts";

const lockedTool = z.looseObject({ class: z.enum(["read", "write"]) });
const lockedService = z.object({
  instructions: z.string().optional(),
  tools: z.record(z.string(), lockedTool),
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

export function lockService({ instructions, tools }: ServiceCatalog): LockedService {
  const entries = [...tools].map(([name, tool]) => [name, lockTool(tool)]);
  return { ...(instructions && { instructions }), tools: Object.fromEntries(entries) };
}

/** The catalog, less whatever is not exactly as it was reviewed. */
export function applyLock(catalog: ServiceCatalog, locked: LockedService): ServiceCatalog {
  const isReviewed = (name: string, tool: ServiceTool) =>
    Object.hasOwn(locked.tools, name) &&
    sortedJson(locked.tools[name]) === sortedJson(lockTool(tool));
  const { reviewed = [], withheld = [] } = Object.groupBy(catalog.tools, (entry) =>
    isReviewed(...entry) ? "reviewed" : "withheld",
  );
  const withholdsInstructions =
    !!catalog.instructions && catalog.instructions !== locked.instructions;
  return {
    ...catalog,
    tools: new Map(reviewed),
    withheld: withheld.map(([, tool]) => tool),
    instructions: withholdsInstructions ? undefined : catalog.instructions,
    withholdsInstructions,
  };
}

/** All of a tool that a model reads or a policy acts on. */
function lockTool({ definition, readOnly }: ServiceTool): LockedTool {
  const { title, description, annotations, inputSchema, outputSchema } = definition;
  const parts = { title, description, annotations, inputSchema, outputSchema };
  const present = Object.entries(parts).filter(([, part]) => part !== undefined);
  return { class: readOnly ? "read" : "write", ...Object.fromEntries(present) };
}
