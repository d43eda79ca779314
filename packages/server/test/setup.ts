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
  return { server, url: endpoint.url, log, connect };
}

/** The code of a result that the pool itself failed. */
export function codeOf(result: any) {
  return result.isError ? result._meta?.["toolpool/error"]?.code : "no error";
}

export function reply(id: unknown, result: object) {
  return Response.json({ jsonrpc: "2.0", id, result });
}
