import { cpus } from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { benchCatalogs } from "./catalogs.ts";
import { benchColdStart } from "./cold-start.ts";
import { benchFiles } from "./files.ts";
import { positive } from "./flags.ts";
import { benchNeighbours } from "./neighbours/run.ts";
import { benchPeople } from "./people.ts";
import { startPeer, startPool, TOKEN } from "./processes.ts";
import { measureMemory, measureScale } from "./speed/footprint.ts";
import { measurePrograms } from "./speed/programs.ts";
import { type Figures, report, reportPrograms } from "./speed/report.ts";
import { measureRoutes, type Route } from "./speed/routes.ts";
import { benchTools } from "./speed/tools.ts";

const TOOLS = 1000;
const PARTS = [
  "speed",
  "files",
  "programs",
  "people",
  "catalogs",
  "neighbours",
  "cold-start",
] as const;
type Part = (typeof PARTS)[number];

function addGateway(text: string, earlier: Route[]): Route[] {
  const [, name = "gateway", url = ""] = /^(?:([\w.-]+)=)?(.*)$/s.exec(text) ?? [];
  if (!/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw new InvalidArgumentError("Write it like hub=http://127.0.0.1:4000/mcp.");
  }
  return [...earlier, { name, url, token: process.env.GATEWAY_TOKEN }];
}

const options = new Command("pnpm bench")
  .description("Measure the pool server beside a direct call and other gateways, in one run.")
  .option(
    "--gateway <name=url>",
    "another gateway, with any token in GATEWAY_TOKEN",
    addGateway,
    [],
  )
  .option(
    "--gateway-pid <pids...>",
    "the gateways' processes in order, for their CPU time on Linux",
  )
  .option("--service-port <port>", "where that gateway finds the benchmark's service", positive)
  .option("--rounds <count>", "turns for each route", positive, 7)
  .option("--calls <count>", "timed calls in each turn", positive, 1000)
  .option("--memory-calls <count>", "calls while memory is watched", positive, 100_000)
  .option("--people <count>", "people who sign in", positive, 5000)
  .option("--many-tools <count>", "the noisy neighbour's catalog", positive, 30_000)
  .option("--neighbour <words...>", "only the neighbours whose rows hold any of these")
  .addOption(new Option("--only <parts...>", "measure only these").choices(PARTS))
  .parse()
  .opts<{
    gateway: Route[];
    gatewayPid?: string[];
    servicePort?: number;
    rounds: number;
    calls: number;
    memoryCalls: number;
    people: number;
    manyTools: number;
    neighbour?: string[];
    only?: Part[];
  }>();

await using service = await startPeer("peers/service.ts", TOOLS, options.servicePort ?? 0);
console.error(`The service is at ${service.url}/mcp. A full run takes about twenty-five minutes.`);
const plan = { ...options, serviceUrl: service.url, tool: String(benchTools(TOOLS)[0]?.name) };

async function compareRoutes(): ReturnType<typeof measureRoutes> {
  await using proxy = await startPeer("peers/bare-proxy.ts", service.url);
  await using stock = await startPeer("peers/sdk-gateway.ts", service.url);
  await using pool = await startPool({ crm: { url: service.url } }, "native");
  const routes = [
    { name: "direct", url: service.url },
    { name: "bare proxy", url: proxy.url, pid: proxy.child.pid },
    { name: "stock SDK", url: stock.url, pid: stock.child.pid },
    { name: "toolpool", url: pool.url, token: TOKEN, pid: pool.child.pid },
    ...options.gateway.map((gateway, n) => ({ ...gateway, pid: Number(options.gatewayPid?.[n]) })),
  ];
  return await measureRoutes(routes, plan);
}

async function measureSpeed(): Promise<Figures> {
  const routes = await compareRoutes();
  const [pool, ...gateways] = routes.slice(3);
  if (!pool) throw new Error("The pool was not measured.");
  const { memoryCalls, rounds } = options;
  console.error("Measuring memory and scale.");
  const memory = await measureMemory(service.url, memoryCalls);
  const scales = [
    await measureScale(TOOLS, rounds),
    await measureScale(10 * TOOLS, rounds),
  ] as const;
  return { routes, pool, gateways, memoryCalls, memory, scales };
}

const parts: Record<Part, () => Promise<string>> = {
  speed: async () => report(await measureSpeed()),
  files: () => benchFiles(service.url, TOOLS),
  programs: async () => reportPrograms(await measurePrograms(plan)),
  people: () => benchPeople(options),
  catalogs: () => benchCatalogs(Math.min(100, options.people), TOOLS),
  neighbours: () => benchNeighbours(options),
  "cold-start": () => benchColdStart(options.rounds),
};
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const part of options.only ?? PARTS) {
  console.error(`Measuring ${part}.`);
  console.log(`\n${await parts[part]()}`);
}
