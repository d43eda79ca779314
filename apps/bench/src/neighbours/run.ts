import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { residentBytes, sha256, tempDir } from "@fixtures/harness";
import { Agent } from "undici";
import { ask, BENCH_AGENT, cpuMs, REPORT_CPU, serveConfig, startPeer } from "../processes.ts";
import { median, p50 } from "../speed/timing.ts";
import { atMost, spreadOf, table, targetTable } from "../tables.ts";
import { ABUSES, type Abuse, hugeReply, type Stage } from "./abuses.ts";
import { rowsJson } from "./rows.ts";

const PEER = "peers/hostile-service.ts";
const BYSTANDER = { authorization: "Bearer bystander-token" };
const HEAP_MB = 768;
const TIME_CAP_MS = 120_000;
const MiB = 1024 ** 2;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

/** One agent does each bad thing in turn, while another makes small calls. Each round has a new server. */
export async function benchNeighbours(
  plan: Record<"manyTools" | "rounds", number> & { neighbour?: string[] },
): Promise<string> {
  const abuses = Object.entries(ABUSES).filter(
    ([name]) => plan.neighbour?.some((words) => name.includes(words)) ?? true,
  );
  if (abuses.length === 0) {
    throw new Error(`--neighbour takes words from these:\n${Object.keys(ABUSES).join("\n")}`);
  }
  await using service = await startPeer(PEER, "http", plan.manyTools);
  const rounds: Round[] = [];
  while (rounds.length < plan.rounds)
    rounds.push(await watchBystander(service.url, abuses, plan.rounds));
  const [onePool, fiftyPools] = [await poolsMb(service.url, 1), await poolsMb(service.url, 50)];

  const waits = rounds.flatMap((round) => round.waits);
  const rows = [...Map.groupBy(waits, (wait) => wait.name)].map(([name, same]) => ({
    name,
    calls: same.reduce((sum, wait) => sum + wait.calls, 0),
    failed: same.reduce((sum, wait) => sum + wait.failed, 0),
    worstMs: median(same.map((wait) => wait.worstMs)),
    ratios: same.map((wait) => wait.worstMs / wait.unitMs),
  }));
  const failed = rows.reduce((sum, row) => sum + row.failed, 0);
  const worstRatio = Math.max(...rows.slice(0, -1).map((row) => median(row.ratios)));
  const cpuRatios = rounds.flatMap((round) => round.hugeCpuRatios);
  return [
    table(
      ["The neighbour", "Bystander's calls", "Failed", "Worst wait ms", "÷ 4 MB of JSON"],
      rows.map(({ name, calls, failed, worstMs, ratios }) => [
        name,
        String(calls),
        String(failed),
        worstMs.toFixed(0),
        spreadOf(ratios),
      ]),
    ),
    `Parsing and writing 4 MB of JSON takes ${median(waits.map((wait) => wait.unitMs)).toFixed(0)} ms. The CPU for a 30 MB reply is ${spreadOf(cpuRatios)} times that of parsing and writing it.`,
    `Over ${plan.manyTools} tools, one pool takes ${onePool.toFixed(0)} MB and 50 take ${fiftyPools.toFixed(0)} MB.`,
    targetTable([
      atMost("The bystander's failed calls", failed, 0),
      atMost("Its worst wait ÷ 4 MB of JSON, the 30 MB reply apart", worstRatio, 2),
      atMost("CPU for a 30 MB reply ÷ 30 MB of JSON", median(cpuRatios), 3),
      atMost("Memory of 50 pools ÷ one", fiftyPools / onePool, 1.2),
    ]),
  ].join("\n\n");
}

interface Wait {
  readonly name: string;
  calls: number;
  failed: number;
  worstMs: number;
  /** Timed right after the wait, since a shared machine's speed drifts. */
  unitMs: number;
}

interface Round {
  readonly waits: Wait[];
  readonly hugeCpuRatios: number[];
}

/** It times each thing as often as there are rounds, up to what the noise calls for. */
async function watchBystander(
  url: string,
  abuses: [name: string, Abuse][],
  rounds: number,
): Promise<Round> {
  await using state = await tempDir();
  const child = {
    command: process.execPath,
    args: [join(import.meta.dirname, "..", PEER), "stdio"],
  };
  const config = {
    mcpServers: { crm: { url }, many: { url: `${url}/many` }, child },
    pools: {
      main: { servers: ["crm", "many", "child"], agents: ["bench", "bystander"], code: "read" },
    },
    agents: { bench: BENCH_AGENT, bystander: { tokenSha256: [sha256("bystander-token")] } },
    // Small enough for the neighbour to fill.
    limits: {
      maxStoredBytes: 64 * MiB,
      maxBufferedBytes: 64 * MiB,
      maxWriteRecordBytes: 8 * MiB,
      programTimeoutMs: 3000,
    },
  };
  await using pool = await serveConfig(config, {
    nodeOptions: `${REPORT_CPU} --max-old-space-size=${HEAP_MB}`,
    flags: ["--state", state.path],
  });
  const stage: Stage = { pool, stateDir: state.path };
  // Two agents share no sockets. If they did, the neighbour would take the bystander's open one.
  const sockets = new Agent();
  const own = (name: string, args: object) =>
    ask(pool.url, "tools/call", { name, arguments: args }, BYSTANDER, sockets).catch(
      () => undefined,
    );
  const small = () => own("call_tool", { name: "crm__echo" });
  await p50(200, small);
  const rows = await own("call_tool", { name: "crm__rows", arguments: { megabytes: 0.1 } });
  const id = rows?.structuredContent?.resultId;

  async function watch(name: string, abuse: Abuse): Promise<Wait> {
    const wait = { name, calls: 0, failed: 0, worstMs: 0, unitMs: 0 };
    const count = (result: { isError?: boolean } | undefined) => {
      wait.calls += 1;
      if (!result || result.isError) wait.failed += 1;
    };
    // Timing the unit leaves much garbage in this process. Collected later, it would count as a wait.
    collectGarbage();
    await sleep(100);
    const ended = new AbortController();
    const abusing = abuse(stage).finally(() => ended.abort());
    for (const began = performance.now(); !ended.signal.aborted; await sleep(5)) {
      const start = performance.now();
      if (start - began > TIME_CAP_MS) throw new Error(`"${name}" did not end in time.`);
      count(await small());
      wait.worstMs = Math.max(wait.worstMs, performance.now() - start);
    }
    await abusing;
    // It must not have lost its stored result, its keyed writes or its programs either.
    count(await own("read_result", { id }));
    count(await own("call_write_tool", { name: "crm__write__save", _callId: name }));
    count(await own("execute_code", { code: "return 1" }));
    wait.unitMs = await roundTripMs(4, Math.min(rounds, 7));
    return wait;
  }

  const waits = [];
  for (const [name, abuse] of abuses) waits.push(await watch(name, abuse));
  const hugeCpuRatios = [];
  const hugeSamples = Math.min(rounds, 3);
  while (hugeCpuRatios.length < hugeSamples) {
    const before = await cpuMs(pool);
    const result = await hugeReply(stage);
    if (!result?.structuredContent?.truncated) throw new Error("A 30 MB reply was not taken.");
    hugeCpuRatios.push(((await cpuMs(pool)) - before) / (await roundTripMs(30, hugeSamples)));
  }
  waits.push(await watch("A 30 MB reply", hugeReply));
  await sockets.close();
  return { waits, hugeCpuRatios };
}

/** Resident megabytes after a search in each pool. Each has a block list of its own. */
async function poolsMb(url: string, count: number): Promise<number> {
  const names = Array.from({ length: count }, (_, n) => (n === 0 ? "main" : `pool-${n}`));
  const pools = names.map((name) => [
    name,
    { servers: ["many"], agents: ["bench"], tools: { block: [`many__${name}_*`] } },
  ]);
  await using server = await serveConfig({
    mcpServers: { many: { url: `${url}/many` } },
    pools: Object.fromEntries(pools),
    agents: { bench: BENCH_AGENT },
  });
  for (const name of names) {
    const params = { name: "search_tools", arguments: { query: "find an invoice" } };
    await ask(server.url.replace(/main$/, name), "tools/call", params);
  }
  return residentBytes(server) / 1e6;
}

function roundTripMs(megabytes: number, samples: number): Promise<number> {
  const json = rowsJson(megabytes);
  return p50(samples, async () => JSON.stringify(JSON.parse(json)));
}
