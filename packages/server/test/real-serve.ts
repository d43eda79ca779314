import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { startPoolServer, tempDir } from "@fixtures/harness";
import { listen } from "@fixtures/services";
import { onTestFinished } from "vitest";
import { rawHttp } from "./raw-service.ts";
import { agents, answerIn, postLegacy } from "./setup.ts";

export const WIRES = ["json/2025", "stream/2026", "sse/2025", "stdio/2025", "stdio/2026"];

// SIGUSR2 makes the server print what its heap holds.
const WEIGH = `let n=0;process.on("SIGUSR2",()=>{gc();gc();console.log("heap",++n,process.memoryUsage().heapUsed)})`;

/** `toolpool serve` with a capped heap, over raw services, each given as `<transport>/<era>/<quirk>`. */
export async function realServe(services: Record<string, string>, limits = {}, heapMiB = 256) {
  const http = await listen(rawHttp());
  const dir = await tempDir();
  const entryOf = (path: string) => {
    const [transport, ...args] = path.split("/");
    return transport === "stdio"
      ? { command: process.execPath, args: [join(import.meta.dirname, "raw-service.ts"), ...args] }
      : { url: `${http.url}/${path}` };
  };
  const mcpServers = Object.fromEntries(
    Object.entries(services).map(([name, path]) => [name, entryOf(path)]),
  );
  const main = { servers: Object.keys(services), agents: ["tester"], code: "read" };
  const file = join(dir.path, "toolpool.json");
  const config = { mcpServers, agents, pools: { main } };
  writeFileSync(file, JSON.stringify({ ...config, limits: { catalogWaitMs: 60_000, ...limits } }));
  const NODE_OPTIONS = `--max-old-space-size=${heapMiB} --expose-gc --import=data:text/javascript,${encodeURIComponent(WEIGH)}`;
  const server = await startPoolServer(file, { env: { NODE_OPTIONS } });
  onTestFinished(async () => {
    await server.stop();
    await http.close();
    await dir.remove();
  });

  const own = async (name: string, args: object) => {
    const params = { name, arguments: args };
    return (await answerIn(postLegacy(server.url, { id: 1, method: "tools/call", params }))).result;
  };
  let weighings = 0;
  return {
    ...server,
    own,
    call: (name: string, args = {}) => own("call_write_tool", { name, arguments: args }),
    async heapBytes() {
      server.child.kill("SIGUSR2");
      return Number(await server.waitFor(new RegExp(`heap ${++weighings} (\\d+)\\n`)));
    },
  };
}

/** How much the server's heap grows for each listing of a service that keeps changing and is called. */
export async function growthPerListing(wire: string, listings: number) {
  const pool = await realServe({ s: `${wire}/changing` }, { catalogRefreshMs: 1 });
  const listed = async () => (await pool.call("s__get")).structuredContent.listings;
  const heapAfter = async (more: number) => {
    for (const until = (await listed()) + more; (await listed()) < until; );
    return pool.heapBytes();
  };
  const warm = await heapAfter(listings / 2);
  return ((await heapAfter(listings)) - warm) / listings;
}
