import { isDeepStrictEqual } from "node:util";
import { INVALID_REQUEST, type ListToolsResult, ProtocolError } from "@modelcontextprotocol/server";
import type { OwnTool } from "../call/call.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { Pool } from "../catalog/pool.ts";
import { listedForm } from "../catalog/section.ts";
import { pinnedTools } from "./pinned.ts";
import { byName, FEATURES, type SurfaceKind } from "./surface.ts";

/** Every service tool as a tool of its own, followed by the pool's. */
export function nativeSurface(pool: Pool, own: readonly OwnTool[]): SurfaceKind {
  const limit = pool.config.maxNativeTools ?? pool.limits.maxNativeTools;
  const listings = new WeakMap<Catalog, ListToolsResult>();
  const pinnedFor = pinnedTools(pool);
  const naming =
    pool.config.names === "plain"
      ? "Tools keep their service's names."
      : "A tool that only reads is named <service>__<tool>, and one that writes <service>__write__<tool>.";
  return {
    // A host may hide tools behind its own search, where nobody would look for read_result.
    usage: `${naming} When a result is truncated, this pool's read_result gives the rest. A service with no tools is starting, down, or closed to this caller.`,
    entryPoint: { own: byName(own) },

    async list(requester) {
      const [{ catalog, unavailable }, pinned] = await Promise.all([
        pool.view(requester),
        pinnedFor(requester),
      ]);
      const { tools } = catalog;
      if (tools.length > limit && tools.filter(({ source }) => !source.answer).length > limit) {
        throw new ProtocolError(
          INVALID_REQUEST,
          `too_many_tools: The pool "${pool.name}" has ${tools.length} tools, and its native surface lists at most ${limit}. Set "surface": "meta", narrow the pool with "tools", or raise "maxNativeTools".`,
          { code: "too_many_tools", count: tools.length, limit },
        );
      }
      const withheld = catalog.counts.values().reduce((sum, count) => sum + count.withheld, 0);
      const meta = {
        ...FEATURES,
        ...pinned.meta,
        ...(unavailable.length > 0 && { "toolpool/unavailable": unavailable }),
        ...(withheld > 0 && { "toolpool/withheld": withheld }),
      };
      const last = listings.get(catalog);
      if (last && isDeepStrictEqual(last._meta, meta)) return last;
      const definitions = [
        ...tools.map((tool) => listedForm(tool, pool.config)),
        ...own.map(({ definition }) => definition),
      ];
      const listing = { tools: definitions, _meta: meta };
      listings.set(catalog, listing);
      return listing;
    },
  };
}
