import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type RunningPoolServer,
  sha256,
  startNode,
  startPoolServer,
  tempDir,
} from "@fixtures/harness";
import { type Dispatcher, request } from "undici";

export const TOKEN = "bench-token";
export const BENCH_AGENT = { tokenSha256: [sha256(TOKEN)], requestsPerMinute: 100_000_000 };
export const REPORT_CPU = `--import=${import.meta.resolve("./peers/report-cpu.ts")}`;
export const MCP_HEADERS = {
  authorization: `Bearer ${TOKEN}`,
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

/** One of this app's servers, in a process of its own. */
export async function startPeer(
  file: string,
  ...args: (string | number)[]
): Promise<RunningPoolServer> {
  const peer = startNode([join(import.meta.dirname, file), ...args.map(String)]);
  return { ...peer, url: await peer.waitFor(/listening on (\S+)\n/) };
}

interface PoolExtras {
  readonly code?: "read";
  /** Whether `cpuMs` will be asked. */
  readonly reportsCpu?: boolean;
}

/** The real `toolpool serve`, with a token, a block list, a rate limit and its audit log. */
export function startPool(
  mcpServers: object,
  surface: "meta" | "native",
  { code, reportsCpu }: PoolExtras = {},
): Promise<RunningPoolServer> {
  const main = {
    servers: Object.keys(mcpServers),
    agents: ["bench"],
    surface,
    code,
    tools: { block: ["*__no_*"] },
  };
  const config = { mcpServers, pools: { main }, agents: { bench: BENCH_AGENT } };
  return serveConfig(config, { nodeOptions: reportsCpu ? REPORT_CPU : "" });
}

/** `toolpool serve` with any config. The URL is that of the pool "main". */
export async function serveConfig(
  { limits, ...config }: { readonly limits?: object; readonly [key: string]: unknown },
  { nodeOptions = "", flags = [] as string[] } = {},
): Promise<RunningPoolServer> {
  const dir = await tempDir();
  const file = join(dir.path, "toolpool.json");
  await writeFile(
    file,
    JSON.stringify({ ...config, limits: { catalogWaitMs: 60_000, ...limits } }),
  );
  const env = { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${nodeOptions}` };
  const pool = await startPoolServer(file, { env, flags });
  const stopped = pool.exited.then(() => dir.remove());
  return {
    ...pool,
    url: `${pool.url}/agent/main`,
    [Symbol.asyncDispose]: () => pool.stop().then(() => stopped),
  };
}

/** The CPU time so far of a server that was started with `REPORT_CPU`. */
export async function cpuMs({ child }: RunningPoolServer): Promise<number> {
  child.send("cpu");
  return (await once(child, "message"))[0];
}

export interface Result {
  readonly tools?: { readonly name: string }[];
  readonly content?: { readonly text: string }[];
  readonly structuredContent?: Record<string, unknown>;
  readonly isError?: boolean;
}

/** One request to a pool, by a client so light that the server is what limits the rate. */
export async function ask(
  url: string,
  method: string,
  params: object = {},
  headers: object = {},
  dispatcher?: Dispatcher,
): Promise<Result> {
  const { body } = await request(url, {
    dispatcher,
    method: "POST",
    headers: { ...MCP_HEADERS, ...headers },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    signal: AbortSignal.timeout(90_000),
  });
  const text = await body.text();
  const { result } = JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
  if (!result) throw new Error(`The pool refused ${method}: ${text}`);
  return result;
}
