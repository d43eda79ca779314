import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { globMatcher, isObject } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { WeakValues } from "../../core/memo.ts";
import { clip } from "../../core/text.ts";
import type { ServiceSettings } from "../../sources/service-config.ts";
import type { Listing } from "../../sources/source.ts";
import { isReviewed, type LockedService } from "../lock/lock.ts";
import { repairTool } from "./repair-tool.ts";
import type { ServiceCatalog, ServiceTool, ToolSet } from "./tool-set.ts";

/** Turns one service's listings into catalogs. Listings with equal tools share one `ToolSet`. */
export function catalogReader(
  settings: ServiceSettings,
  locked: LockedService | undefined,
  maxJsonDepth: number,
): (listing: Listing) => ServiceCatalog {
  const known = new WeakValues<ToolSet>();
  const classify = classifier(settings);

  function read(listed: readonly unknown[]): ToolSet {
    const tools = new Map<string, ServiceTool>();
    const flawed: ToolSet["flawed"] = { repaired: [], dropped: [] };
    for (const tool of listed) {
      const repaired = repairTool(tool, maxJsonDepth);
      if (!repaired) {
        const name = isObject(tool) && typeof tool.name === "string" ? tool.name : "(unnamed)";
        flawed.dropped.push(clip(name, 100));
        continue;
      }
      if (!isDeepStrictEqual(repaired, tool)) flawed.repaired.push(repaired.name);
      // Of two tools with one name either might run, so a write outranks a read.
      if (tools.get(repaired.name)?.access !== "write")
        tools.set(repaired.name, classify(repaired));
    }
    const withheld = locked ? [...tools.values()].filter((tool) => !isReviewed(tool, locked)) : [];
    for (const { definition } of withheld) tools.delete(definition.name);
    return { tools, withheld, flawed };
  }

  return ({ tools, instructions, warnings = [] }) => {
    const toolSet = known.get(hash("sha256", JSON.stringify(tools)), () => read(tools));
    const withholdsInstructions =
      !!locked && !!instructions && instructions !== locked.instructions;
    return {
      toolSet,
      instructions: withholdsInstructions ? undefined : instructions,
      withholdsInstructions,
      warnings,
    };
  };
}

function classifier({ reads, writes }: ServiceSettings): (tool: Tool) => ServiceTool {
  const isNamedRead = globMatcher(reads);
  const isNamedWrite = globMatcher(writes);
  // The pool runs no tasks, so it must not pass on a service's offer of them.
  return ({ execution: _execution, ...tool }) => {
    const claimsRead = tool.annotations?.readOnlyHint === true;
    const isRead = (claimsRead || isNamedRead(tool.name)) && !isNamedWrite(tool.name);
    const access = isRead ? "read" : "write";
    if (isRead === claimsRead) return { definition: tool, access };
    const annotations = { ...tool.annotations, readOnlyHint: isRead };
    return { definition: { ...tool, annotations }, access };
  };
}
