import { isDeepStrictEqual } from "node:util";
import { INVALID_REQUEST, type ListToolsResult, ProtocolError } from "@modelcontextprotocol/server";
import type { Pool } from "../pool/pool.ts";
import type { ListedTool, Surface } from "./surface.ts";

/** Every service tool as a tool of its own, followed by the pool's. */
export function nativeSurface(pool: Pool, own: readonly ListedTool[]): Surface {
  const limit = pool.config.maxNativeTools ?? pool.limits.maxNativeTools;
  let last: { tools: unknown; listing: ListToolsResult } | undefined;
  const naming =
    pool.config.names === "plain"
      ? "Tools keep their service's names."
      : "A tool that only reads is named <service>__<tool>, and one that writes <service>__write__<tool>.";
  return {
    // A host may hide tools behind its own search, where nobody would look for read_result.
    usage: `${naming} When a result is truncated, this pool's read_result gives the rest.`,

    async list() {
      await pool.loaded();
      const { tools } = pool.catalog();
      if (tools.length > limit) {
        throw new ProtocolError(
          INVALID_REQUEST,
          `too_many_tools: The pool "${pool.name}" has ${tools.length} tools, and its native surface lists at most ${limit}. Set "surface": "meta", narrow the pool with "tools", or raise "maxNativeTools".`,
          { code: "too_many_tools", count: tools.length, limit },
        );
      }
      const unavailable = pool.unavailable();
      const withheld = pool.catalog().withheld.length;
      const meta = {
        ...(unavailable.length > 0 && { "toolpool/unavailable": unavailable }),
        ...(withheld > 0 && { "toolpool/withheld": withheld }),
      };
      if (last?.tools !== tools || !isDeepStrictEqual(last.listing._meta ?? {}, meta)) {
        const definitions = [...tools, ...own].map(({ definition }) => definition);
        const hasMeta = Object.keys(meta).length > 0;
        last = { tools, listing: { tools: definitions, ...(hasMeta && { _meta: meta }) } };
      }
      return last.listing;
    },

    async find(name) {
      const ownTool = own.find(({ definition }) => definition.name === name);
      if (ownTool) return ownTool;
      const tool = await pool.find(name);
      return {
        definition: tool.definition,
        // The host was promised that schema, and MCP clients reject a page in its place.
        staysWhole: tool.definition.outputSchema !== undefined,
        run: (args, caller) => pool.call(tool, args, caller),
      };
    },
  };
}
