import { ToolError } from "../core/tool-error.ts";
import type { ListedTool, Surface } from "./surface.ts";

/** A handful of tools that search and call the rest, at the same cost for any catalog. */
export function metaSurface(own: readonly ListedTool[]): Surface {
  const tools = own.map(({ definition }) => definition);
  const listing = { tools };
  return {
    usage:
      "The services below have tools that are not listed. Before you say that something cannot be done, look for one with this pool's search_tools. Run a read with call_tool, and a write with call_write_tool.",

    list: async () => listing,

    async find(name) {
      const tool = own.find(({ definition }) => definition.name === name);
      if (tool) return tool;
      throw new ToolError(
        "unknown_tool",
        `This pool lists only ${tools.map((listed) => listed.name).join(", ")}. Pass a service tool's name to call_tool or call_write_tool.`,
      );
    },
  };
}
