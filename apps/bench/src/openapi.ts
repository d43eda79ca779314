// What it costs a pool to load one OpenAPI document: node --expose-gc apps/bench/src/openapi.ts FILE
import { setTimeout as sleep } from "node:timers/promises";
import { createPoolServer } from "@toolpool/server";

const [, , openapi] = process.argv;
const { gc } = globalThis;
if (!openapi || !gc) throw new Error("Run it as: node --expose-gc apps/bench/src/openapi.ts FILE");
const megabytes = (bytes: number): number => Math.round(bytes / 1e5) / 10;

gc();
const before = { memory: process.memoryUsage(), cpu: process.cpuUsage(), time: performance.now() };
const server = createPoolServer({
  // No operation is called.
  apis: { api: { openapi, baseUrl: "http://127.0.0.1:1" } },
  pools: { main: { servers: ["api"], agents: [] } },
  agents: {},
});
while (server.status().services.api?.state === "starting") await sleep(10);
const wallMs = Math.round(performance.now() - before.time);
const { user, system } = process.cpuUsage(before.cpu);

await sleep(500);
gc();
const { state, reason, tools } = server.status().services.api ?? {};
console.log({
  state: reason ?? state,
  tools,
  wallMs,
  cpuMs: Math.round((user + system) / 1000),
  heapKeptMB: megabytes(process.memoryUsage().heapUsed - before.memory.heapUsed),
  peakResidentAddedMB: megabytes(process.resourceUsage().maxRSS * 1024 - before.memory.rss),
});
await server.close();
