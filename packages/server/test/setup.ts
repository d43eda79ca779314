import { sha256 } from "@fixtures/harness";
import { type ServiceSpec, startEndpoint, startService } from "@fixtures/services";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { onTestFinished } from "vitest";
import { createPoolServer } from "../src/index.ts";

export const TOKEN = "marked-agent-token-31c7";
export const agents = { tester: { tokenSha256: [sha256(TOKEN)] } };
export const hang = () => new Promise<never>(() => {});

export async function service(spec: ServiceSpec) {
  const running = await startService(spec);
  onTestFinished(() => running.close());
  return running;
}

/** A real pool server on loopback. Its pool "main" holds every service, with `pool`'s settings. */
export async function serve(
  mcpServers: Record<string, any>,
  pool: object = {},
  { stateDir, ...rest }: any = {},
) {
  const log: any[] = [];
  const record = (fields: object, message: string) => void log.push({ ...fields, message });
  const main = { servers: Object.keys(mcpServers), agents: ["tester"], surface: "native", ...pool };
  const server = createPoolServer(
    { agents, ...rest, mcpServers, pools: { main, ...rest.pools } },
    { logger: { info: record, warn: record }, stateDir },
  );
  const endpoint = await startEndpoint((_received, request) => server.fetch(request));
  onTestFinished(async () => {
    await server.close();
    await endpoint.close();
  });

  async function connect({
    pool = "main",
    token = TOKEN,
    mode = "auto" as "auto" | "legacy",
  } = {}) {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(
      new StreamableHTTPClientTransport(new URL(`${endpoint.url}/agent/${pool}`), {
        requestInit: { headers: { authorization: `Bearer ${token}` } },
      }),
    );
    onTestFinished(() => client.close());
    const tools = async () => (await client.listTools()).tools;
    return Object.assign(client, {
      tools,
      /** The listing, less the read_result that every pool has. */
      names: async () =>
        (await tools()).map(({ name }) => name).filter((name) => name !== "read_result"),
      call: (name: string, args: any = {}, options = {}): Promise<any> =>
        client.callTool({ name, arguments: args }, options),
    });
  }
  return { server, url: endpoint.url, requests: endpoint.requests, log, connect };
}

/** The code of a result that the pool itself failed. */
export function codeOf(result: any) {
  return result.isError ? result._meta?.["toolpool/error"]?.code : "no error";
}

export function reply(id: unknown, result: object) {
  return Response.json({ jsonrpc: "2.0", id, result });
}

const SECOND_TOKEN = "marked-second-token-90ab";
export const twoAgents = {
  token: SECOND_TOKEN,
  agents: { ...agents, second: { tokenSha256: [sha256(SECOND_TOKEN)] } },
};

export const ENVELOPE = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
};

/** One 2026-07-28 request to the pool "main", without a client in between. */
export function post(url: string, method: string, params: any = {}, headers: object = {}) {
  return fetch(`${url}/agent/main`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${TOKEN}`,
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": "2026-07-28",
      "mcp-method": method,
      ...(params.name && { "mcp-name": params.name }),
      ...headers,
    },
    body: JSON.stringify({
      jsonrpc: "2.0",
      id: 1,
      method,
      params: { ...params, _meta: { ...ENVELOPE, ...params._meta } },
    }),
  });
}
