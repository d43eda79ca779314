import { setTimeout as sleep } from "node:timers/promises";
import { Conversation } from "@fixtures/harness";
import type { ServiceCatalog } from "@fixtures/services/catalog";
import { z } from "zod";
import { check } from "../matrix/checks.ts";
import { ProbeError } from "../probe-error.ts";
import type { Progress } from "../progress.ts";
import type { Findings } from "../report/schema.ts";
import { connectClient } from "../rig/mcp-client.ts";
import type { Steps } from "../rig/model.ts";
import type { Rig } from "../rig/rig.ts";
import { sum } from "../statistics.ts";
import { ID_KEY, type LabelledQuery } from "./labelled-data.ts";

const LIMIT = 8;
const SEARCHES_PER_STEP = 20;
const LOAD_ATTEMPTS = 5;
const LOAD_WAIT_MS = 120_000;

interface Search {
  /** Tool ids, best first. */
  readonly hits: string[];
  readonly unavailable: string[];
}

const poolReply = z.object({
  tools: z.array(z.object({ name: z.string() })),
  unavailable: z.array(z.string()).default([]),
});
const eveReply = z.object({
  results: z.array(z.object({ tool: z.string() })),
  unavailable: z.array(z.object({ connection: z.string() })).default([]),
});

/** Recall of the real server's `search_tools`, and of real eve connected to the same services. */
export async function probeSearch(
  rig: Rig,
  { services, queries }: { services: ServiceCatalog[]; queries: LabelledQuery[] },
  progress: Progress,
): Promise<Findings> {
  progress.expect(3);
  await using _services = await rig.startServices(services, 0);
  const texts = queries.map(({ query }) => query);
  progress.step("Searching with search_tools");
  const pool = await searchPool(rig, services, texts);
  progress.step("Building the direct app");
  await rig.build("direct", services);
  progress.step("Searching with eve__search");
  const eve = await searchEve(rig, texts);

  const recall = (searches: Search[], members: number[]) => {
    const within = (k: number) =>
      members.filter((n) =>
        searches[n]?.hits.slice(0, k).some((id) => queries[n]?.expected.includes(id)),
      ).length / members.length;
    return { at1: within(1), at8: within(LIMIT) };
  };
  const all = [...queries.keys()];
  const bySource = Map.groupBy(all, (n) => queries[n]?.source);
  const groups = [[undefined, all] as const, ...[...bySource].filter(([source]) => source)];
  const missing = (searches: Search[]) =>
    searches.flatMap(({ unavailable }) => unavailable.map((name) => `${name} was not searched.`));
  return {
    checks: [
      check("coverage", "search_tools", missing(pool)),
      check("coverage", "eve__search", missing(eve)),
    ],
    search: {
      tools: sum(services.map(({ tools }) => tools.length)),
      services: services.length,
      groups: groups.map(([source, members]) => ({
        source: source ?? null,
        queries: members.length,
        pool: recall(pool, members),
        eve: recall(eve, members),
      })),
    },
  };
}

async function searchPool(
  rig: Rig,
  services: ServiceCatalog[],
  texts: string[],
): Promise<Search[]> {
  const listing = { surface: "native", maxNativeTools: Number.MAX_SAFE_INTEGER };
  await using server = await rig.startPools(services, { meta: {}, listing });
  await using meta = await connectClient(`${server.url}/agent/meta`, rig.token);
  const search = async (query: string) => {
    const result = await meta.callTool({
      name: "search_tools",
      arguments: { query, limit: LIMIT },
    });
    return poolReply.parse(result.structuredContent);
  };
  // Hundreds of services may take longer to load than a request waits.
  const deadline = Date.now() + LOAD_WAIT_MS;
  while ((await search("load")).unavailable.length > 0 && Date.now() < deadline) await sleep(500);

  // Published names may be hashed, so a native listing says which tool each one is.
  await using native = await connectClient(`${server.url}/agent/listing`, rig.token);
  const { tools } = await native.listTools();
  const ids = new Map(tools.map(({ name, _meta }) => [name, String(_meta?.[ID_KEY])]));
  const searches = [];
  for (const text of texts) {
    const { tools, unavailable } = await search(text);
    searches.push({ hits: tools.map(({ name }) => ids.get(name) ?? name), unavailable });
  }
  return searches;
}

async function searchEve(rig: Rig, texts: string[]): Promise<Search[]> {
  const searches: Search[] = [];
  function* search(batch: string[]): Steps<Search[]> {
    const outputs = yield batch.map((query) => ({
      name: "eve__search",
      input: { query, limit: LIMIT },
    }));
    return outputs.map((output) => {
      // eve refuses some queries, such as one with no word that it knows, and that is a miss.
      if (output instanceof Error) return { hits: [], unavailable: [] };
      const { results, unavailable } = eveReply.parse(output);
      return {
        hits: results.map(({ tool }) => tool),
        unavailable: unavailable.map(({ connection }) => connection),
      };
    });
  }
  function* steps(): Steps<string> {
    // eve gives each listing ten seconds, and keeps those that arrived.
    for (let attempt = 0; attempt < LOAD_ATTEMPTS; attempt += 1) {
      if ((yield* search(["load"]))[0]?.unavailable.length === 0) break;
    }
    for (let start = 0; start < texts.length; start += SEARCHES_PER_STEP) {
      searches.push(...(yield* search(texts.slice(start, start + SEARCHES_PER_STEP))));
    }
    return "done";
  }

  await using eve = await rig.startEve("direct");
  const message = "Run the searches.";
  rig.model.expect(message, steps());
  const { reply, error } = await (await Conversation.start(eve.client)).say(message);
  if (reply === "done") return searches;
  throw new ProbeError(`eve did not finish the searches: ${error ?? reply}`);
}
