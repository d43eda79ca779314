import type { Catalog } from "../../catalog/catalog.ts";
import type { PoolTool } from "../../catalog/section.ts";
import type { Service } from "../../services/service.ts";
import type { Embeddings } from "./embeddings.ts";
import { findTools, isDeprecated, type Search } from "./find-tools.ts";
import { KINDS_OF_SERVICE, OPENING_WORDS, QUESTION, WEAK_WORDS } from "./vocabulary.ts";
import { wordsOf } from "./words.ts";

// "In our database" says where to look, and not that a tool about databases is wanted.
const PLACE = new RegExp(
  String.raw`\b(?:the|our|my|your|their|in|into|from|with|against|on) (?:db|${KINDS_OF_SERVICE.flat().join("|")})\b`,
  "gi",
);

/**
 * The best hits, with one of each named service in place of the last of those that share a service.
 *
 * @example await findCovering(catalog, { query: "ERP against our database", limit: 3 }, [erp, postgres], undefined)
 */
export async function findCovering(
  catalog: Catalog,
  search: Search,
  named: readonly Service[],
  embeddings: Embeddings | undefined,
): Promise<PoolTool[]> {
  const best = await findTools(catalog, search, embeddings);
  // Where services compete for the places, a write may be there only for having its service's name.
  const settled = named.length > 1 ? best.filter(isRead) : best;
  const lacking = named.filter((service) => !settled.some((hit) => hit.service === service));
  const found = await Promise.all(lacking.map((one) => bestOf(one, catalog, search, embeddings)));
  const added = found.filter((tool) => tool !== undefined);
  const hits = [...new Set([...best, ...added])];
  while (hits.length > search.limit) {
    // The first two stay together, as the likeliest answers to a message with one subject.
    const spare = hits.findLastIndex(
      (hit, at) =>
        at > 1 &&
        !added.includes(hit) &&
        hits.some((other) => other !== hit && other.service === hit.service),
    );
    if (spare < 0) break;
    hits.splice(spare, 1);
  }
  return hits;
}

/** The service's tool for what the message asks, or else the one that work with it starts from. */
async function bestOf(
  service: Service,
  catalog: Catalog,
  search: Search,
  embeddings: Embeddings | undefined,
): Promise<PoolTool | undefined> {
  const words = wordsOf(search.query.replace(PLACE, " ")).filter((word) => !WEAK_WORDS.has(word));
  const within = { ...search, query: words.join(" "), server: service.name };
  const hits = words.length > 0 ? await findTools(catalog, within, embeddings) : [];
  const hit = (QUESTION.test(search.query.trim()) && hits.find(isRead)) || hits[0];
  if (hit) return hit;
  const all = await findTools(catalog, { ...within, query: "", limit: Infinity }, undefined);
  return openingTool(all);
}

function openingTool(tools: readonly PoolTool[]): PoolTool | undefined {
  const current = tools.filter((tool) => !isDeprecated(tool));
  // A service that marks no tool as a read has only writes.
  const choices = [current.filter(isRead), current, tools].find(({ length }) => length > 0) ?? [];
  const ranked = choices.map((tool) => {
    const words = wordsOf(tool.source.definition.name);
    const at = OPENING_WORDS.findIndex((word) => words.includes(word));
    return { tool, rank: at < 0 ? OPENING_WORDS.length : at, length: words.length };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.length - b.length)[0]?.tool;
}

function isRead({ source }: PoolTool): boolean {
  return source.access === "read";
}
