import { request } from "node:http";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Listening, listen } from "@fixtures/services";

/** `pool` and `direct` are requests from eve. `service` is a request from the pool server. */
type Hop = "pool" | "direct" | "service";

/** One MCP request. Headers are never recorded, so no credential is. */
export interface Exchange {
  readonly hop: Hop;
  readonly method: string;
  readonly tool: string | undefined;
  readonly client: string | undefined;
  readonly startedAt: number;
  endedAt: number;
  /** With the request's id counted as one byte. */
  replyBytes: number;
}

interface Message {
  readonly id?: string | number;
  readonly method?: string;
  readonly params?: {
    readonly name?: string;
    readonly clientInfo?: { name: string };
    readonly _meta?: Record<string, { name: string }>;
  };
}

export interface Tap extends Listening {
  /** Where `/<hop>/<name>` leads. */
  readonly routes: Map<string, string>;
  /** The exchanges since the last call. */
  take(): Exchange[];
}

/**
 * A proxy that records what crosses the wire. It outlives the cells, because `eve build` freezes
 * its address into a static connection.
 */
export async function startTap(): Promise<Tap> {
  const routes = new Map<string, string>();
  const exchanges: Exchange[] = [];
  const server = await listen(async (incoming, outgoing) => {
    const { url = "", method, headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    const target = routes.get(url);
    if (!target || !body) return outgoing.writeHead(502).end();
    const message: Message = body.length > 0 ? JSON.parse(body.toString()) : {};
    const exchange = describe(url.split("/")[1] as Hop, message);
    if (method === "POST") exchanges.push(exchange);

    const { host: _host, ...passed } = headers;
    const upstream = request(target, { method, headers: passed }, (reply) => {
      outgoing.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      // The reply repeats the request's id, whose length depends on how many went before it.
      reply.once("data", () => {
        exchange.replyBytes -= JSON.stringify(message.id ?? 0).length - 1;
      });
      reply.on("data", (chunk: Buffer) => {
        exchange.replyBytes += chunk.length;
        exchange.endedAt = performance.now();
      });
      // Streams break whenever a cell's processes stop.
      pipeline(reply, outgoing).catch(() => {});
    });
    return upstream.on("error", () => outgoing.destroy()).end(body);
  });
  return Object.assign(server, { routes, take: () => exchanges.splice(0) });
}

function describe(hop: Hop, { method = "", params }: Message): Exchange {
  const client = params?.clientInfo ?? params?._meta?.["io.modelcontextprotocol/clientInfo"];
  const now = performance.now();
  return {
    hop,
    method,
    tool: params?.name,
    client: client?.name,
    startedAt: now,
    endedAt: now,
    replyBytes: 0,
  };
}
