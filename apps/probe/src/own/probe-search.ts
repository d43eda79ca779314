import type { ServiceCatalog } from "@fixtures/services/catalog";
import { estimateTokens } from "@internal/probe";
import { check } from "../matrix/checks.ts";
import type { Progress } from "../progress.ts";
import type { Findings } from "../report/schema.ts";
import type { Rig } from "../rig/rig.ts";
import { sum } from "../statistics.ts";
import type { LabelledQuery } from "./labelled-data.ts";
import { hasSignature, type LookupCost, lookupCost, RANKED, type Replies } from "./lookup-cost.ts";
import { searchEve } from "./search-eve.ts";
import { searchPool } from "./search-pool.ts";

interface Asked {
  readonly query: LabelledQuery;
  readonly pool: Replies;
  readonly eve: Replies;
}

/** Recall and tokens of the real server's search, and of real eve connected to the same services. */
export async function probeSearch(
  rig: Rig,
  { services, queries }: { services: ServiceCatalog[]; queries: LabelledQuery[] },
  { hits, embeddingModel }: { hits: number; embeddingModel?: string },
  progress: Progress,
): Promise<Findings> {
  progress.expect(4);
  await using _services = await rig.startServices(services, 0);
  progress.step("Building the tools app");
  await rig.build("tools", services);
  progress.step("Searching with search_tools");
  const pool = await searchPool(rig, services, queries, embeddingModel);
  progress.step("Building the direct app");
  await rig.build("direct", services);
  progress.step("Searching with eve__search");
  const eve = await searchEve(rig, queries, hits);

  const all = queries.flatMap((query, n): Asked[] => {
    const [ours, theirs] = [pool.replies[n], eve.replies[n]];
    return ours && theirs ? [{ query, pool: ours, eve: theirs }] : [];
  });
  const bySource = Map.groupBy(all, ({ query }) => query.source);
  const groups = [[undefined, all] as const, ...[...bySource].filter(([source]) => source)];
  const missing = (replies: Replies[]) =>
    replies
      .flatMap(({ first, second }) => [...first.unavailable, ...(second?.unavailable ?? [])])
      .map((name) => `${name} was not searched.`);
  return {
    checks: [
      check("coverage", "search_tools", missing(pool.replies)),
      check("coverage", "eve__search", missing(eve.replies)),
    ],
    search: {
      tools: sum(services.map(({ tools }) => tools.length)),
      services: services.length,
      fixedTokens: { direct: eve.fixed, tools: pool.fixed },
      groups: groups.map(([source, members]) => ({
        source: source ?? null,
        queries: members.length,
        pool: recall(members, "pool"),
        eve: recall(members, "eve"),
        lookup: {
          direct: meanCost(members, (asked) => lookupCost(eve.fixed, asked.query, asked.eve)),
          tools: meanCost(members, (asked) => lookupCost(pool.fixed, asked.query, asked.pool)),
          unsuggested: meanCost(members, (asked) =>
            lookupCost(pool.fixed, asked.query, { ...asked.pool, suggestion: undefined }),
          ),
          suggestionHits: mean(members, ({ query, pool: { suggestion } }) =>
            Number(suggestion !== undefined && hasSignature(suggestion, query)),
          ),
          suggestionTokens: Math.round(
            mean(members, (asked) => estimateTokens(asked.pool.suggestion?.text ?? "")),
          ),
        },
      })),
    },
  };
}

function recall(members: Asked[], side: "pool" | "eve"): { at1: number; at8: number } {
  const within = (k: number) =>
    mean(members, (asked) =>
      Number(asked[side].ranking.slice(0, k).some((id) => asked.query.expected.includes(id))),
    );
  return { at1: within(1), at8: within(RANKED) };
}

function meanCost(members: Asked[], costOf: (asked: Asked) => LookupCost): LookupCost {
  const costs = members.map(costOf);
  return {
    inputTokens: Math.round(mean(costs, ({ inputTokens }) => inputTokens)),
    modelCalls: Math.round(100 * mean(costs, ({ modelCalls }) => modelCalls)) / 100,
  };
}

function mean<T>(items: T[], of: (item: T) => number): number {
  return sum(items.map(of)) / items.length;
}
