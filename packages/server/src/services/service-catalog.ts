import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { globMatcher, isObject } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { inSlices } from "../core/event-loop.ts";
import { WeakValues } from "../core/memo.ts";
import { type RestrictionTest, restrictionTest } from "../core/tool-names.ts";
import { labelOf } from "../result/tool-lines.ts";
import { type ServiceSettings, traitsOf } from "../sources/service-config.ts";
import { type Listing, RETURNS } from "../sources/source.ts";
import { isReviewed, type LockedService } from "./lock/lock.ts";
import { repairTool } from "./repair-tool.ts";
import type { ServiceCatalog, ServiceTool, ToolSet } from "./tool-set.ts";
import { toolSettingWarnings } from "./tool-settings.ts";

/**
 * Turns one service's listings into catalogs. Equal listings share one `ToolSet`, and listings that
 * differ share each tool that they have in common.
 */
export function catalogReader(
  settings: ServiceSettings & { readonly name: string },
  locked: LockedService | undefined,
  maxJsonDepth: number,
): (listing: Listing) => Promise<ServiceCatalog> {
  const known = new WeakValues<ToolSet>();
  const knownTools = new WeakValues<ServiceTool>();
  const repairedTools = new WeakSet<ServiceTool>();
  const writes = new Map(settings.writes.map((one) => [one, restrictionTest(one, settings.name)]));
  const classify = classifier(settings.reads, [...writes.values()]);

  /** A type that the lock lacks is left out, and the tool stays. Older locks have none. */
  function withReturnType(repaired: Tool): ServiceTool {
    const { _meta, ...definition } = repaired;
    const returns = traitsOf(settings).listsFromDocument && _meta?.[RETURNS];
    if (!isObject(returns)) return classify(repaired);
    const shown = (type: unknown, reviewed: Record<string, string> | undefined) =>
      typeof type === "string" && (!locked || reviewed?.[definition.name] === type)
        ? type
        : undefined;
    return {
      ...classify(definition),
      returns: shown(returns.short, locked?.returns),
      fullReturns: shown(returns.full, locked?.fullReturns),
    };
  }

  function readTool(
    listed: unknown,
    digest: string,
    { aliases }: Listing,
  ): ServiceTool | undefined {
    const repaired = repairTool(listed, maxJsonDepth);
    if (!repaired) return undefined;
    const others = aliases?.get(repaired.name);
    const tool = { ...withReturnType(repaired), ...(others && { aliases: others }) };
    if (!isDeepStrictEqual(repaired, listed)) repairedTools.add(tool);
    return knownTools.add(digest, tool);
  }

  async function read(listing: Listing, digests: readonly string[]): Promise<ToolSet> {
    const tools = new Map<string, ServiceTool>();
    const flawed: ToolSet["flawed"] = { repaired: [], dropped: [] };
    await inSlices(digests.entries(), ([index, digest]) => {
      const listed = listing.tools[index];
      const tool = knownTools.get(digest) ?? readTool(listed, digest, listing);
      if (!tool) return void flawed.dropped.push(labelOf(listed));
      const { name } = tool.definition;
      if (repairedTools.has(tool)) flawed.repaired.push(name);
      // Of two tools with one name either might run, so a write outranks a read.
      if (tools.get(name)?.access !== "write") tools.set(name, tool);
    });
    const withheld: ServiceTool[] = [];
    await inSlices(locked ? tools : [], ([name, tool]) => {
      if (locked && !isReviewed(tool, locked) && tools.delete(name)) withheld.push(tool);
    });
    return { tools, withheld, flawed };
  }

  return async (listing) => {
    const { tools, aliases, instructions, warnings = [] } = listing;
    const digests: string[] = [];
    await inSlices(tools, (tool) => {
      const json = JSON.stringify([tool, aliases?.get(nameOf(tool) ?? "")]);
      digests.push(hash("sha256", json, "base64"));
    });
    const digest = hash("sha256", digests.join(), "base64");
    const toolSet = known.get(digest) ?? known.add(digest, await read(listing, digests));
    const withholdsInstructions =
      !!locked && !!instructions && instructions !== locked.instructions;
    return {
      toolSet,
      instructions: withholdsInstructions ? undefined : instructions,
      withholdsInstructions,
      warnings: [
        ...warnings,
        ...idleWarnings(writes, toolSet),
        ...toolSettingWarnings(toolSet, settings.name, settings),
      ],
    };
  };
}

function nameOf(listed: unknown): string | undefined {
  return isObject(listed) && typeof listed.name === "string" ? listed.name : undefined;
}

function classifier(
  reads: readonly string[],
  writes: readonly RestrictionTest[],
): (tool: Tool) => ServiceTool {
  const isNamedRead = globMatcher(reads);
  // The pool runs no tasks, so it must not pass on a service's offer of them.
  return ({ execution: _execution, ...tool }) => {
    const { readOnlyHint = false, destructiveHint } = tool.annotations ?? {};
    const mayRead = (readOnlyHint && !destructiveHint) || isNamedRead(tool.name);
    const isRead = mayRead && !writes.some((names) => names([tool.name], true));
    const access = isRead ? "read" : "write";
    if (isRead === readOnlyHint) return { definition: tool, access };
    const annotations = { ...tool.annotations, readOnlyHint: isRead };
    return { definition: { ...tool, annotations }, access };
  };
}

/** A slip in `writes` leaves the tool that was meant a read. */
function idleWarnings(
  writes: ReadonlyMap<string, RestrictionTest>,
  { tools, withheld }: ToolSet,
): string[] {
  return [...writes].flatMap(([entry, names]) => {
    const isNamed = ({ definition }: ServiceTool) => names([definition.name], true);
    if (tools.values().some(isNamed) || withheld.some(isNamed)) return [];
    return `"writes" has "${entry}", which names no tool. Check its spelling.`;
  });
}
