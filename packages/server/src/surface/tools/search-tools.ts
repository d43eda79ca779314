import { z } from "zod";
import { ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import type { Catalog } from "../../pool/catalog.ts";
import type { OwnTool } from "../../pool/chain/call.ts";
import { safeName } from "../../pool/names.ts";
import type { Pool } from "../../pool/pool.ts";
import type { PoolTool } from "../../pool/section.ts";
import { jsonResult } from "../results/result-text.ts";
import { createSearchIndex, type SearchIndex } from "../search/search-index.ts";
import { ownTool } from "./own-tool.ts";
import { summarize } from "./summarize.ts";

const MAX_SERVICE_LIST_BYTES = 2000;

const indexes = new WeakMap<Catalog, SearchIndex>();

export function searchTools(pool: Pool): OwnTool {
  return ownTool({
    name: "search_tools",
    description:
      "Find tools across this pool's services. Say what you want to do, one task for each search. Each hit has the signature to call it by.",
    readOnly: true,
    staysWhole: true,
    input: {
      query: z.string().max(2000),
      limit: z.int().min(1).max(50).default(8),
      server: z.string().optional().describe("Search only this service"),
    },
    async run({ query, limit, server }, context, scope) {
      const { catalog, standings, unavailable } = await pool.view(context);
      const hits = search(catalog, query, limit, server ? serviceNamed(pool, server) : undefined);
      const waiting = (state: string) =>
        standings.filter((one) => one.state === state).map(({ service }) => service.name);
      const [needsSignIn, needsPerson] = [waiting("needs_sign_in"), waiting("needs_person")];
      return jsonResult({
        tools: hits.map((tool) => summarize(pool, tool, scope)),
        ...(unavailable.length > 0 && { unavailable }),
        ...(needsSignIn.length > 0 && { needsSignIn }),
        ...(needsPerson.length > 0 && { needsPerson }),
      });
    },
  });
}

function search(
  catalog: Catalog,
  query: string,
  limit: number,
  server: string | undefined,
): PoolTool[] {
  const { tools } = catalog;
  if (query.trim() === "") {
    return tools.filter(({ service }) => !server || service.name === server).slice(0, limit);
  }
  let index = indexes.get(catalog);
  if (!index) {
    index = createSearchIndex(
      tools.map(({ service, source }) => ({
        ...source.definition,
        server: service.name,
        serverDescription: service.setup.config.description,
      })),
    );
    indexes.set(catalog, index);
  }
  // The index knows the services' own names, and so not a hashed one.
  const named = catalog.get(query.trim());
  const exact = named && (!server || named.service.name === server) ? [named] : [];
  const ranked = index
    .search(query, { limit, server })
    .flatMap((position) => tools[position] ?? []);
  return [...new Set([...exact, ...ranked])].slice(0, limit);
}

/** The model may have the name from the guidance, or from the start of a tool's name. */
function serviceNamed({ services }: Pool, wanted: string): string {
  const names = services.map(({ name }) => name);
  const loosely = (name: string) => safeName(name).toLowerCase();
  const name = names.includes(wanted) ? wanted : names.find((n) => loosely(n) === loosely(wanted));
  if (name !== undefined) return name;
  throw new ToolError(
    "unknown_server",
    `This pool has no such service. Leave "server" out, or use one of: ${clip(names.join(", "), MAX_SERVICE_LIST_BYTES)}`,
  );
}
