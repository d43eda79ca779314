import { existsSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { median, p50, throughput } from "./timing.ts";

export interface Route {
  readonly name: string;
  readonly url: string;
  readonly token?: string | undefined;
  /** The process whose CPU time is measured. */
  readonly pid?: number | undefined;
}

/** One round's figures. `…Requests` are those that the service got, for each call or listing. */
type Round = Record<
  | "callMs"
  | "cpuMs"
  | "callsPerSecond"
  | "loadedCpuMs"
  | "listMs"
  | "callRequests"
  | "listRequests",
  number
>;

export interface RouteFigures extends Round {
  readonly name: string;
  readonly rounds: readonly Round[];
  /** Against the first route in the same round: the median, lowest and highest. */
  readonly ratios: Record<"callMs" | "callsPerSecond" | "listMs", [number, number, number]>;
}

export interface Plan {
  readonly serviceUrl: string;
  /** The tool to call, by its name at the service. */
  readonly tool: string;
  readonly rounds: number;
  readonly calls: number;
}

const MS_PER_TICK = 10;
const MAX_LISTINGS = 15;
const CALLS_FOR_EACH_LISTING = 10;
const WAIT_FOR_GATEWAY_MS = 60_000;

/** Routes take turns in each round, so that a busy spell on the machine hits them alike. */
export async function measureRoutes(routes: readonly Route[], plan: Plan): Promise<RouteFigures[]> {
  const rounds = routes.map((): Round[] => []);
  for (let round = 0; round <= plan.rounds; round += 1) {
    console.error(round === 0 ? "Warming up." : `Round ${round} of ${plan.rounds}.`);
    for (const [index, route] of routes.entries()) {
      const figures = await measureRound(route, plan);
      if (round > 0) rounds[index]?.push(figures);
    }
  }
  return routes.map(({ name }, index) => {
    const own = rounds[index] ?? [];
    const typical = (key: keyof Round) => median(own.map((round) => round[key]));
    const ratio = (key: keyof Round): [number, number, number] => {
      const each = own.map((round, n) => round[key] / (rounds[0]?.[n]?.[key] ?? Number.NaN));
      return [median(each), Math.min(...each), Math.max(...each)];
    };
    return {
      name,
      rounds: own,
      callMs: typical("callMs"),
      cpuMs: typical("cpuMs"),
      loadedCpuMs: typical("loadedCpuMs"),
      callsPerSecond: typical("callsPerSecond"),
      listMs: typical("listMs"),
      callRequests: typical("callRequests"),
      listRequests: typical("listRequests"),
      ratios: {
        callMs: ratio("callMs"),
        callsPerSecond: ratio("callsPerSecond"),
        listMs: ratio("listMs"),
      },
    };
  });
}

async function measureRound(route: Route, { serviceUrl, tool, calls }: Plan): Promise<Round> {
  const { client, name } = await reach(route, tool);
  const served = async () => Number(await (await fetch(`${serviceUrl}/requests`)).text());
  const call = async (n: number) => {
    const { content } = await client.callTool({ name, arguments: { id: `id-${n}` } });
    if (!JSON.stringify(content).includes(`"id-${n}"`)) {
      throw new Error(`${route.name} gave a wrong result: ${JSON.stringify(content)}`);
    }
  };
  const listings = Math.min(MAX_LISTINGS, Math.ceil(calls / CALLS_FOR_EACH_LISTING));
  try {
    await p50(50, call);
    const atStart = await served();
    const cpuAtStart = cpuMsOf(route);
    const callMs = await p50(calls, call);
    const cpuMs = (cpuMsOf(route) - cpuAtStart) / calls;
    const afterCalls = await served();
    const listMs = await p50(listings, () => client.listTools());
    const afterListings = await served();
    const cpuBeforeLoad = cpuMsOf(route);
    const callsPerSecond = await throughput(3 * calls, call);
    return {
      callMs,
      cpuMs,
      listMs,
      callRequests: (afterCalls - atStart) / calls,
      listRequests: (afterListings - afterCalls) / listings,
      callsPerSecond,
      loadedCpuMs: (cpuMsOf(route) - cpuBeforeLoad) / (3 * calls),
    };
  } finally {
    await client.close();
  }
}

/** The user and system time of all its threads so far. Only Linux shows it for another process. */
function cpuMsOf({ pid }: Route): number {
  const file = `/proc/${pid}/stat`;
  if (!existsSync(file)) return Number.NaN;
  const [user, system] = readFileSync(file, "utf8")
    .replace(/^.*\) /s, "")
    .split(" ")
    .slice(11);
  return (Number(user) + Number(system)) * MS_PER_TICK;
}

/** Another gateway may still be starting, may speak the old SSE transport, and renames tools. */
async function reach(route: Route, tool: string): Promise<{ client: Client; name: string }> {
  const requestInit = {
    headers: route.token ? { authorization: `Bearer ${route.token}` } : undefined,
  };
  for (const end = Date.now() + WAIT_FOR_GATEWAY_MS; Date.now() < end; await sleep(500)) {
    for (const Transport of [StreamableHTTPClientTransport, SSEClientTransport]) {
      const client = new Client({ name: "bench", version: "1" });
      const listing = await client
        .connect(new Transport(new URL(route.url), { requestInit }))
        .then(() => client.listTools())
        .catch(() => undefined);
      const name = listing?.tools.find((listed) => listed.name.endsWith(tool))?.name;
      if (name) return { client, name };
      await client.close();
    }
  }
  throw new Error(`${route.name} lists no tool that ends in "${tool}". Point it at the service.`);
}
