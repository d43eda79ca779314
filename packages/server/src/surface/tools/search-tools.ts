import { z } from "zod";
import type { OwnTool } from "../../call/call.ts";
import { safeName } from "../../catalog/names.ts";
import type { Pool, PoolView } from "../../catalog/pool.ts";
import type { PoolTool } from "../../catalog/section.ts";
import type { Requester } from "../../core/call-context.ts";
import { ToolError } from "../../core/outcome.ts";
import { clip, oneLine } from "../../core/text.ts";
import type { Embeddings } from "../search/embeddings.ts";
import { findTools } from "../search/find-tools.ts";
import { servicesNamedIn } from "../search/named-services.ts";
import type { ServiceAdvice } from "../service-advice.ts";
import { absencesOf, listed } from "./absences.ts";
import { type HitSize, hitLine, SIGNED_HITS } from "./hit-text.ts";
import { ownTool } from "./own-tool.ts";
import { type Summary, summarize } from "./summarize.ts";

export const MAX_QUERY_LENGTH = 2000;
const MAX_QUERIES = 8;
const MAX_HITS = 50;
const MAX_ECHO_BYTES = 80;

const query = z.string().max(MAX_QUERY_LENGTH);

export function searchTools(
  pool: Pool,
  embeddings: Embeddings | undefined,
  advice: ServiceAdvice,
): OwnTool {
  return ownTool({
    name: "search_tools",
    description: "Find tools by what you want to do, one query per task.",
    readOnly: true,
    staysWhole: true,
    input: {
      query: z.union([query, z.array(query).min(1).max(MAX_QUERIES)], {
        error: `Give a string of at most ${MAX_QUERY_LENGTH} characters, or a list of 1 to ${MAX_QUERIES} of them`,
      }),
      limit: z.int().min(1).max(MAX_HITS).default(8),
      server: z.string().optional(),
    },
    async run(args, context, scope) {
      const queries = [args.query].flat();
      const server = args.server ? serviceNamed(pool, args.server) : undefined;
      const view = await viewFor(pool, server, queries, context);
      const found = await Promise.all(
        queries.map((query) =>
          findTools(view.catalog, { query, limit: args.limit, server }, embeddings),
        ),
      );
      const hits = new Map(bestFirst(found).map((tool) => [tool, summarize(pool, tool, scope)]));
      const absences = absencesOf(view.serviceViews, view.catalog);
      const missed = queries.filter((_, index) => found[index]?.length === 0);
      const lines = [
        ...hitLines(hits, queries, found),
        ...(missed.length > 0 ? [noHit(missed, pool)] : []),
        ...absences.lines,
        ...advice.besideHits([...hits.keys()], view, context),
      ];
      return {
        content: [{ type: "text", text: lines.join("\n") }],
        structuredContent: { tools: [...hits.values()], ...absences.names },
      };
    },
  });
}

/** It waits longer for a service that the search asks for, or that is all there is to search. */
async function viewFor(
  pool: Pool,
  server: string | undefined,
  queries: readonly string[],
  requester: Requester,
): Promise<PoolView> {
  const view = await pool.view(requester);
  const starting = view.serviceViews.filter((serviceView) => serviceView.starting);
  if (starting.length === 0) return view;
  const named = server
    ? [server]
    : servicesNamedIn(queries.join(" "), pool.services).map(({ name }) => name);
  const isAll = starting.length === view.serviceViews.length;
  const asked = starting.filter(({ service }) => isAll || named.includes(service.name));
  return (await pool.awaitStart(asked)) ? pool.view(requester, 0) : view;
}

/** Every query's first hit, then every query's second, and so on. */
function bestFirst(found: readonly PoolTool[][]): PoolTool[] {
  const ranked = found.flatMap((hits) => [...hits.entries()]).sort(([a], [b]) => a - b);
  return [...new Set(ranked.map(([, tool]) => tool))].slice(0, MAX_HITS);
}

function hitLines(hits: Map<PoolTool, Summary>, queries: string[], found: PoolTool[][]): string[] {
  const ranks = new Map<PoolTool, number>();
  for (const [index, tools] of found.entries()) {
    // A search for a published name wants that tool, and no other.
    const isNamed = tools[0]?.definition.name === queries[index]?.trim();
    for (const [rank, tool] of (isNamed ? tools.slice(0, 1) : tools).entries()) {
      ranks.set(tool, Math.min(rank, ranks.get(tool) ?? rank));
    }
  }
  const linesOf = (size: HitSize, from: number, to: number) =>
    [...hits].flatMap(([tool, summary]) => {
      const rank = ranks.get(tool) ?? -1;
      return rank >= from && rank < to ? hitLine(tool, summary, size) : [];
    });
  const names = linesOf("name", SIGNED_HITS, MAX_HITS);
  return [
    ...linesOf("full", 0, 1),
    ...linesOf("brief", 1, SIGNED_HITS),
    ...(names.length > 0 ? ["More (search a name for its signature):", ...names] : []),
  ];
}

function noHit(queries: readonly string[], { services }: Pool): string {
  const asked = queries.map((query) => JSON.stringify(clip(oneLine(query), MAX_ECHO_BYTES)));
  return `No tool matches ${asked.join(" or ")}. Try other words, or list a service's tools with an empty query and its name as server. Services: ${listed(services.map(({ name }) => name))}`;
}

/** The model may have the name from the guidance, or from the start of a tool's name. */
function serviceNamed({ services }: Pool, wanted: string): string {
  const names = services.map(({ name }) => name);
  const loosely = (name: string) => safeName(name).toLowerCase();
  const name = names.includes(wanted) ? wanted : names.find((n) => loosely(n) === loosely(wanted));
  if (name !== undefined) return name;
  throw new ToolError(
    "unknown_server",
    `This pool has no such service. Leave "server" out, or use one of: ${listed(names)}`,
  );
}
