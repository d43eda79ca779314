import { connectToken } from "@toolpool/auth-connect";
import {
  createPoolServer,
  type PoolServer,
  type PoolServerConfig,
  type PoolServerOptions,
} from "@toolpool/server";
import { setting } from "./settings.ts";

export type Agent = PoolServerConfig["agents"][string];

/** Where a pool server answers, when it is called in this process. */
export const POOL_ENDPOINT = "http://localhost/agent/check";

/** This project's production deployment, as a `vercel` agent. */
export function production(): Record<"team" | "ownerId" | "projectId" | "environment", string> {
  return {
    team: setting("TEAM"),
    ownerId: setting("OWNER_ID"),
    projectId: setting("PROJECT_ID"),
    environment: "production",
  };
}

/** A pool that admits one agent, and reaches its one service with a token from Connect. */
export function poolFor(agent: Agent, options?: PoolServerOptions): PoolServer {
  const service = { url: setting("SERVICE_URL"), auth: connectToken(setting("CONNECTOR")) };
  const config: PoolServerConfig = {
    mcpServers: { service },
    pools: { check: { servers: ["service"], agents: ["app"], surface: "native" } },
    agents: { app: agent },
  };
  return createPoolServer(config, options);
}

/** The least request that needs admission. */
export function ping(url: string, token: string): Request {
  return new Request(url, {
    method: "POST",
    redirect: "manual",
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" }),
  });
}
