import { residentBytes } from "@fixtures/harness";
import { ask, startPeer, startPool } from "../processes.ts";
import { median, p50, throughput } from "./timing.ts";
import { benchTools } from "./tools.ts";

export type Scale = Record<"tools" | "startMs" | "megabytes" | "searchMs", number>;

const SAMPLES = 10;
const MAX_STARTS = 3;

/** A fresh server's resident megabytes after each tenth of the calls, which go to all its tools. */
export async function measureMemory(serviceUrl: string, calls: number): Promise<number[]> {
  await using pool = await startPool({ crm: { url: serviceUrl } }, "native");
  const { tools = [] } = await ask(pool.url, "tools/list");
  const names = tools.map(({ name }) => name).filter((name) => name.startsWith("crm__"));
  const samples = [];
  for (let sample = 0; sample < SAMPLES; sample += 1) {
    await throughput(calls / SAMPLES, async (n) => {
      const params = { name: names[n % names.length], arguments: { id: `id-${n}` } };
      const text = (await ask(pool.url, "tools/call", params)).content?.[0]?.text;
      if (text !== `id-${n}`) throw new Error(`The pool gave a wrong result: ${text}`);
    });
    samples.push(residentBytes(pool) / 1e6);
  }
  return samples;
}

/** Start-up runs from the launch to the first search's answer, so it includes the index. */
export async function measureScale(tools: number, rounds: number): Promise<Scale> {
  await using service = await startPeer("peers/service.ts", tools, 0);
  const queries = benchTools(200).map(({ description }) => String(description).split(".")[0]);
  const runs: Scale[] = [];
  for (let run = 0; run < Math.min(rounds, MAX_STARTS); run += 1) {
    const launchedAt = performance.now();
    await using pool = await startPool({ crm: { url: service.url } }, "meta");
    const search = async (n: number) => {
      const params = { name: "search_tools", arguments: { query: queries[n] } };
      const hits = (await ask(pool.url, "tools/call", params)).structuredContent?.tools;
      if (!Array.isArray(hits) || hits.length === 0) throw new Error("A search found nothing.");
    };
    await search(0);
    const startMs = performance.now() - launchedAt;
    const searchMs = await p50(queries.length, search);
    runs.push({ tools, startMs, searchMs, megabytes: residentBytes(pool) / 1e6 });
  }
  const typical = (key: keyof Scale) => median(runs.map((run) => run[key]));
  return {
    tools,
    startMs: typical("startMs"),
    megabytes: typical("megabytes"),
    searchMs: typical("searchMs"),
  };
}
