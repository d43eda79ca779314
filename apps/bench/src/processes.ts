import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import {
  type RunningPoolServer,
  sha256,
  startNode,
  startPoolServer,
  tempDir,
} from "@fixtures/harness";
import { request } from "undici";

export const TOKEN = "bench-token";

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
  /** The URL of a module to load into the server. */
  readonly preload?: string;
}

/** The real `toolpool serve`, with a token, a block list, a rate limit and its audit log. */
export async function startPool(
  mcpServers: object,
  surface: "meta" | "native",
  { code, preload }: PoolExtras = {},
): Promise<RunningPoolServer> {
  const dir = await tempDir();
  const config = {
    mcpServers,
    pools: {
      main: {
        servers: Object.keys(mcpServers),
        agents: ["bench"],
        surface,
        code,
        tools: { block: ["*__no_*"] },
      },
    },
    agents: { bench: { tokenSha256: [sha256(TOKEN)], requestsPerMinute: 100_000_000 } },
    limits: { catalogWaitMs: 60_000 },
  };
  await writeFile(join(dir.path, "toolpool.json"), JSON.stringify(config));
  const env = preload
    ? { NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} --import=${preload}` }
    : {};
  const pool = await startPoolServer(join(dir.path, "toolpool.json"), { env });
  const stopped = pool.exited.then(() => dir.remove());
  return {
    ...pool,
    url: `${pool.url}/agent/main`,
    [Symbol.asyncDispose]: () => pool.stop().then(() => stopped),
  };
}

export interface Result {
  readonly tools?: { readonly name: string }[];
  readonly content?: { readonly text: string }[];
  readonly structuredContent?: Record<string, unknown>;
  readonly isError?: boolean;
}

/** One request to a pool, by a client so light that the server is what limits the rate. */
export async function ask(url: string, method: string, params: object = {}): Promise<Result> {
  const { body } = await request(url, {
    method: "POST",
    headers: {
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    signal: AbortSignal.timeout(90_000),
  });
  const text = await body.text();
  const { result } = JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
  if (!result) throw new Error(`The pool refused ${method}: ${text}`);
  return result;
}
