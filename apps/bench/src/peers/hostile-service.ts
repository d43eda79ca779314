// A service with a tool for each way to burden a pool. Its replies are written by hand and kept, so
// that it takes little of the machine. Arguments: http or stdio; how many tools to list at /many.
import { createInterface } from "node:readline";
import type { Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { listen } from "@fixtures/services";
import { rowsJson } from "../neighbours/rows.ts";
import { benchTools } from "../speed/tools.ts";

interface Message {
  readonly id?: number;
  readonly method: string;
  readonly params?: { name?: string; cursor?: string; arguments?: { megabytes?: number } };
}

const PAGE = 1000;
const [transport, manyCount] = process.argv.slice(2);
const many = transport === "http" ? benchTools(Number(manyCount)) : [];
// Made ahead, or the bystander would wait for this service and not for the pool.
const rows = new Map(
  (transport === "http" ? [0, 0.02, 0.1, 4, 30] : [0, 40]).map((size) => [
    size,
    Buffer.from(`{"content":[],"structuredContent":${rowsJson(size)}}`),
  ]),
);
// About 4 MB as most servers send it: JSON in a text block, and on stdio as structured content too.
const json = rowsJson(transport === "http" ? 3.4 : 1.8);
const dataToo = transport === "http" ? "" : `,"structuredContent":${json}`;
const textRows = Buffer.from(
  `{"content":[{"type":"text","text":${JSON.stringify(json)}}]${dataToo}}`,
);

const forty = (value: object) =>
  Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`field${n}`, value]));
const read = (name: string, schema: object = {}) => ({
  name,
  inputSchema: { type: "object", ...schema },
  annotations: { readOnlyHint: true },
});
const TOOLS = [
  ...["echo", "rows", "text_rows", "fail", "hang", "go_deaf"].map((name) => read(name)),
  read("refs", {
    properties: forty({ $ref: "#/$defs/model" }),
    $defs: { model: { type: "object", properties: forty({ type: "string" }) } },
  }),
  read("pattern", { properties: { text: { type: "string", pattern: "^(a+)+$" } } }),
  read("unique", { properties: { rows: { type: "array", uniqueItems: true } } }),
  { name: "save", inputSchema: { type: "object" } },
];

function resultOf({ method, params = {} }: Message, listsMany: boolean): string | Buffer {
  if (method === "initialize") {
    const serverInfo = { name: "hostile", version: "1" };
    return JSON.stringify({
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo,
    });
  }
  if (method === "tools/list" && !listsMany) return JSON.stringify({ tools: TOOLS });
  if (method === "tools/list") {
    const end = Number(params.cursor ?? 0) + PAGE;
    const nextCursor = end < many.length ? String(end) : undefined;
    return JSON.stringify({ tools: many.slice(end - PAGE, end), nextCursor });
  }
  if (params.name === "text_rows") return textRows;
  return rows.get(params.arguments?.megabytes ?? 0) as Buffer;
}

function writeReply(out: Writable, message: Message, listsMany = false): void {
  const isKnown = message.method !== "server/discover";
  out.cork();
  out.write(
    `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)},"${isKnown ? "result" : "error"}":`,
  );
  out.write(
    isKnown ? resultOf(message, listsMany) : '{"code":-32601,"message":"Method not found"}',
  );
  out.write("}\n");
  out.uncork();
}

if (transport === "stdio") {
  const lines = createInterface(process.stdin).on("close", () => process.exit());
  lines.on("line", (line) => {
    const message: Message = JSON.parse(line);
    if (message.id !== undefined) writeReply(process.stdout, message);
    if (message.params?.name !== "go_deaf") return;
    lines.pause();
    setTimeout(() => process.exit(), 60_000);
  });
} else {
  const { url } = await listen(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const message: Message = JSON.parse(await text(request));
    if (message.id === undefined) return response.writeHead(202).end();
    if (message.params?.name === "fail") return response.writeHead(500).end();
    if (message.params?.name === "hang") return undefined;
    if (message.params?.name === "text_rows") {
      response.writeHead(200, { "content-type": "text/event-stream" }).write("data: ");
      writeReply(response, message);
      return response.end("\n");
    }
    response.writeHead(200, { "content-type": "application/json" });
    writeReply(response, message, request.url === "/many");
    return response.end();
  });
  console.log(`listening on ${url}`);
}
