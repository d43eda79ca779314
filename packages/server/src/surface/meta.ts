import type { OwnTool, Wrapper } from "../call/call.ts";
import type { Pool } from "../catalog/pool.ts";
import { listedForm } from "../catalog/section.ts";
import { pinnedTools } from "./pinned.ts";
import { byName, FEATURES, type SurfaceKind } from "./surface.ts";

/** A handful of tools that search and call the rest, at the same cost for any catalog, and the pinned ones. */
export function metaSurface(pool: Pool, own: readonly (OwnTool | Wrapper)[]): SurfaceKind {
  const tools = own.map(({ definition }) => definition);
  const pinnedFor = pinnedTools(pool);
  const orPinned = pool.pins.length > 0 ? " and its pinned tools" : "";
  return {
    usage:
      "Try search_tools before saying something cannot be done. Run what it finds with call_tool or call_write_tool.",
    async list(requester) {
      const pinned = await pinnedFor(requester);
      return {
        tools: [...tools, ...pinned.tools.map((tool) => listedForm(tool, pool.config))],
        _meta: { ...FEATURES, ...pinned.meta },
      };
    },
    entryPoint: {
      own: byName(own),
      pinned: new Set(pool.pins.flatMap(({ published }) => published)),
      whyNotDirect: `This pool lists only ${tools.map(({ name }) => name).join(", ")}${orPinned}. Pass a service tool's name to call_tool or call_write_tool.`,
    },
  };
}
