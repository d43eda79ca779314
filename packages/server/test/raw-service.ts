// A service written by hand, for what no SDK would send. Run as a program, it serves stdio.
import type { ServerResponse } from "node:http";
import { createInterface } from "node:readline";
import { Readable, type Writable } from "node:stream";

type Text = Iterable<string>;

const MiB = 1024 ** 2;
const COMPLETE = { resultType: "complete", ttlMs: 0, cacheScope: "public" };
const read = (name: string, more = {}) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});
const TOOLS = [read("get"), { name: "put", inputSchema: { type: "object" } }];
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);
const result = (value: object) => [`"result":${JSON.stringify({ ...COMPLETE, ...value })}`];
let listings = 0;

function* repeat(text: string, bytes = Number.POSITIVE_INFINITY): Text {
  const chunk = text.repeat(Math.ceil(65_536 / text.length));
  for (let left = bytes; left > 0; left -= chunk.length) yield chunk.slice(0, left);
}

function list(quirk: string, cursor: string | number = 0): Text {
  const [kind, size] = quirk.split("-");
  const page = Number(cursor);
  const next = String(page + 1);
  switch (kind) {
    case "null":
      return result({ tools: null });
    case "numbered":
      return result({ tools: [TOOLS[page]], nextCursor: cursor === 0 ? 1 : null });
    case "flawed": {
      const deep = `{"name":"deep","inputSchema":{"type":"object","default":${nested(MiB)}}}`;
      const rest = JSON.stringify([null, { name: 7 }, read("odd", { title: 7 }), ...TOOLS]);
      return [`"result":{"tools":[${deep},${rest.slice(1)}}`];
    }
    case "many": {
      const length = Math.min(10_000, Number(size) - page * 10_000);
      const tools = Array.from({ length }, (_, n) => read(`get_${page}_${n}`));
      return result({ tools, nextCursor: length === 10_000 ? next : null });
    }
    case "empty":
      return result({ tools: [], nextCursor: next });
    case "heavy":
      return result({ tools: [read(next, { description: "x".repeat(MiB) })], nextCursor: next });
    case "changing": {
      const properties = { [`key${++listings}`]: { description: "x".repeat(20_000) } };
      return result({ tools: [read("get", { inputSchema: { type: "object", properties } })] });
    }
    default:
      return result({ tools: TOOLS });
  }
}

function* call({ raw, bytes, levels }: any): Text {
  if (raw) return yield raw;
  if (levels) return yield `"result":{"structuredContent":{"a":${nested(levels)}}}`;
  if (!bytes) return yield* result({ content: [], structuredContent: { listings } });
  yield '"result":{"content":[{"type":"text","text":"';
  yield* repeat("x", Number(bytes));
  yield '"}]}';
}

function answer(era: string, quirk: string, { method, params }: any): Text {
  const hello =
    quirk === "nulls"
      ? {
          capabilities: { tools: { listChanged: null }, logging: null },
          serverInfo: { name: "raw", title: null },
        }
      : { capabilities: { tools: {} }, serverInfo: { name: "raw", version: "1" } };
  if (method === "tools/list") return list(quirk, params?.cursor);
  if (method === "tools/call") return call(params.arguments);
  if (method === "initialize" && era === "2025")
    return result({ ...hello, protocolVersion: "2025-11-25" });
  if (method === "server/discover" && era === "2026")
    return result({ ...hello, supportedVersions: ["2026-07-28"] });
  return ['"error":{"code":-32601,"message":"Method not found"}'];
}

/** A call's arguments script its reply. `before` and `flood` are sent ahead of it, unframed. */
function reply(era: string, quirk: string, request: any, to: Writable, [open, close]: string[]) {
  const { before = "", flood, hangs } = request.params?.arguments ?? {};
  if (request.id === undefined || hangs || (quirk === "hung" && request.method === "tools/list"))
    return undefined;
  function* text() {
    yield before.replace("$id", request.id);
    if (flood) yield* repeat(flood);
    yield `${open}{"jsonrpc":"2.0","id":${JSON.stringify(request.id)},`;
    yield* answer(era, quirk, request);
    yield `}${close}`;
  }
  const source = Readable.from(text());
  source.pipe(to, { end: false });
  return source;
}

/** Serves `/<json|stream|sse>/<era>/<quirk>`. The transport `sse` is the old one. */
export function rawHttp() {
  const sessions: (ServerResponse | undefined)[] = [];
  const EVENTS = { "content-type": "text/event-stream" };
  return async (request: any, response: ServerResponse) => {
    const [, transport, era = "", quirk = "", session] = request.url.split("/");
    if (request.method !== "POST") {
      if (transport !== "sse") return response.writeHead(405).end();
      const endpoint = `${request.url}/${sessions.push(response) - 1}`;
      return response.writeHead(200, EVENTS).write(`event: endpoint\ndata: ${endpoint}\n\n`);
    }
    const message = JSON.parse(Buffer.concat(await request.toArray()).toString());
    if (transport === "sse") {
      const stream = sessions[Number(session)];
      if (!stream) return response.writeHead(404).end();
      if (message.params?.arguments?.forgets) sessions[Number(session)] = undefined;
      reply(era, quirk, message, stream, ["data: ", "\n\n"]);
    }
    if (transport === "sse" || message.id === undefined) return response.writeHead(202).end();
    response.writeHead(200, transport === "json" ? { "content-type": "application/json" } : EVENTS);
    const frame = transport === "json" ? ["", ""] : ["data: ", "\n\n"];
    return reply(era, quirk, message, response, frame)?.on("end", () => response.end());
  };
}

if (import.meta.main) {
  const [era = "", quirk = ""] = process.argv.slice(2);
  if (quirk === "banner") process.stdout.write("Starting... ");
  createInterface(process.stdin)
    .on("line", (line) => reply(era, quirk, JSON.parse(line), process.stdout, ["", "\n"]))
    .on("close", () => process.exit());
}
