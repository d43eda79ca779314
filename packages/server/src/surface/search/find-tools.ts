import type { Catalog } from "../../catalog/catalog.ts";
import { deprecationOf } from "../../catalog/deprecation.ts";
import type { PoolTool } from "../../catalog/section.ts";
import { indexOf } from "./catalog-index.ts";
import { type Embeddings, fuse } from "./embeddings.ts";
import { ABSENT } from "./joined-index.ts";
import { search } from "./search-index.ts";

export interface Search {
  readonly query: string;
  readonly limit: number;
  /** A service's name in the config. */
  readonly server?: string | undefined;
  readonly skipWrites?: boolean;
}

// How far down each ranking a tool can still be lifted by the other.
const FUSED_HITS = 50;

/**
 * The tools that best fit a query, by its words and, with a model, by its meaning. An empty query
 * gives the first tools.
 *
 * @example await findTools(catalog, { query: "list invoices", limit: 8 }, undefined)
 */
export async function findTools(
  catalog: Catalog,
  { query, limit, server, skipWrites = false }: Search,
  embeddings: Embeddings | undefined,
): Promise<PoolTool[]> {
  const isOffered = (tool: PoolTool | undefined): tool is PoolTool =>
    tool !== undefined &&
    (!server || tool.service.name === server) &&
    (!skipWrites || tool.source.access === "read") &&
    catalog.offers(tool);
  if (query.trim() === "") return catalog.tools.values().filter(isOffered).take(limit).toArray();

  const { index, tools } = await indexOf(catalog);
  const toolAt = (position: number) => tools[position];
  const isWanted = (position: number) => isOffered(toolAt(position));
  // The index knows the services' own names, and so not a hashed one.
  const named = catalog.get(query.trim());
  const documents = index.parts.map(({ postings }) => postings.documents);
  const nearest = named ? [] : ((await embeddings?.rank(documents, query)) ?? []);
  const positions = nearest.length > 0 ? index.parts.flatMap((part) => [...part.positions]) : [];
  const byMeaning = nearest
    .values()
    .map((at) => positions[at] ?? ABSENT)
    .filter(isWanted)
    .take(FUSED_HITS)
    .toArray()
    .sort((a, b) => Number(isDeprecated(toolAt(a))) - Number(isDeprecated(toolAt(b))));
  const byWords = search(index, query, { limit: byMeaning.length ? FUSED_HITS : limit, isWanted });
  const ranked = fuse([byWords, byMeaning]).map(toolAt);
  return [...new Set([named, ...ranked])].filter(isOffered).slice(0, limit);
}

export function isDeprecated(tool: PoolTool | undefined): boolean {
  return tool !== undefined && deprecationOf(tool.source.definition) !== "";
}
