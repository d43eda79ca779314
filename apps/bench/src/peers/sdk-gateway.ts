// A gateway from SDK v2 as it comes, on both sides, with no auth or policy. Argument: the service's URL.
import { listen } from "@fixtures/services";
import { getRequestListener } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";

const identity = { name: "sdk-gateway", version: "1" };
const client = new Client(identity);
await client.connect(new StreamableHTTPClientTransport(new URL(String(process.argv[2]))));
const { tools } = await client.listTools();

const handler = createMcpHandler(() => {
  const server = new Server(identity, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", () => ({ tools }));
  server.setRequestHandler("tools/call", ({ params }) => client.callTool(params));
  return server;
});
const { url } = await listen(getRequestListener((request) => handler.fetch(request)));
console.log(`listening on ${url}`);
