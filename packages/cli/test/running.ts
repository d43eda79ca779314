import { join } from "node:path";
import { sha256, startPoolServer } from "@fixtures/harness";
import { type ServiceSpec, startService } from "@fixtures/services";
import { onTestFinished } from "vitest";
import { folder } from "./setup.ts";

/** A folder with a config for one real service, "crm", and a way to run real servers on it. */
export async function deployment(spec: ServiceSpec, settings: object = {}) {
  const crm = await startService(spec);
  onTestFinished(() => crm.close());
  const config = {
    mcpServers: { crm: { url: crm.url } },
    pools: { main: { servers: ["crm"], agents: ["app"], surface: "native" } },
    agents: { app: { tokenSha256: [sha256("app-token")] } },
    ...settings,
  };
  const dir = await folder({ "toolpool.json": config });

  async function start(...flags: string[]) {
    const server = await startPoolServer(join(dir.path, "toolpool.json"), { flags });
    onTestFinished(async () => {
      await server.stop("SIGKILL");
    });
    return {
      ...server,
      send: (method: string, params?: object) => sendTo(server.url, method, params),
      call: (name: string, args: object = {}) => callAt(server.url, name, args),
      names: async () => (await askAt(server.url, "tools/list")).tools.map(({ name }: any) => name),
    };
  }
  return { crm, config, dir, start };
}

export function sendTo(url: string, method: string, params: object = {}) {
  return fetch(`${url}/agent/main`, {
    method: "POST",
    headers: {
      authorization: "Bearer app-token",
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
  });
}

async function askAt(url: string, method: string, params?: object) {
  const text = await (await sendTo(url, method, params)).text();
  return JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text).result;
}

/** Calls a tool of the pool "main", as the agent "app". */
export function callAt(url: string, name: string, args: object) {
  return askAt(url, "tools/call", { name, arguments: args });
}

export const codeOf = (result: any) => result._meta?.["toolpool/error"]?.code ?? "no error";
