import type { OwnTool, Wrapper } from "../call/call.ts";
import { byName, FEATURES, type SurfaceKind } from "./surface.ts";

/** A handful of tools that search and call the rest, at the same cost for any catalog. */
export function metaSurface(own: readonly (OwnTool | Wrapper)[]): SurfaceKind {
  const tools = own.map(({ definition }) => definition);
  const listing = { tools, _meta: FEATURES };
  return {
    usage:
      "Try search_tools before saying something cannot be done. Run what it finds with call_tool or call_write_tool.",
    list: async () => listing,
    entryPoint: {
      own: byName(own),
      whyNotDirect: `This pool lists only ${tools.map(({ name }) => name).join(", ")}. Pass a service tool's name to call_tool or call_write_tool.`,
    },
  };
}
