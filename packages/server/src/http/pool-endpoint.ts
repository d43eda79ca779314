import { createMcpHandler, Server, type ServerContext } from "@modelcontextprotocol/server";
import type { RunCall } from "../calls/call-runner.ts";
import { IDENTITY } from "../identity.ts";
import { writeGuidance } from "../pools/guidance.ts";
import type { Caller, Pool } from "../pools/pool.ts";
import type { Surface } from "../surfaces/surface.ts";
import { isObject } from "../util/json.ts";

/** One pool spoken as MCP, in both protocol eras, to an agent that has been admitted. */
export interface PoolEndpoint {
  serve(request: Request, message: unknown, agent: string): Promise<Response>;
  close(): Promise<void>;
}

// A client gives guidance five seconds, so it must come sooner even if a service hangs.
const GUIDANCE_WAIT_MS = 3000;
const PRIVATE = { cacheScope: "private", ttlMs: 0 } as const;

export function createPoolEndpoint(pool: Pool, surface: Surface, runCall: RunCall): PoolEndpoint {
  const handler = createMcpHandler(({ authInfo }) => {
    if (!authInfo) throw new Error("A request reached the pool without an agent.");
    const server = new Server(IDENTITY, {
      capabilities: { tools: {} },
      instructions: authInfo.extra?.wantsGuidance ? writeGuidance(pool, surface) : undefined,
      cacheHints: { "server/discover": PRIVATE, "tools/list": PRIVATE },
    });
    server.setRequestHandler("tools/list", () => surface.list());
    server.setRequestHandler("tools/call", async ({ params }, ctx) => {
      const keyHeader = ctx.http?.req?.headers.get("idempotency-key") ?? null;
      const call = { name: params.name, args: params.arguments ?? {}, keyHeader };
      const { result, outputSchema } = await runCall(call, callerOf(authInfo.clientId, ctx));
      return server.projectCallToolResult(result, outputSchema);
    });
    return server;
  });

  return {
    async serve(request, message, agent) {
      const method = isObject(message) ? message.method : undefined;
      const wantsGuidance = method === "server/discover" || method === "initialize";
      if (wantsGuidance) await pool.loaded(GUIDANCE_WAIT_MS);
      // The token stays behind: nothing past admission has a use for it.
      const authInfo = { clientId: agent, token: "", scopes: [], extra: { wantsGuidance } };
      return handler.fetch(request, { parsedBody: message, authInfo });
    },
    close: handler.close,
  };
}

function callerOf(agent: string, { mcpReq }: ServerContext): Caller {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return { agent, signal: mcpReq.signal };
  return {
    agent,
    signal: mcpReq.signal,
    onProgress(progress) {
      const params = { ...progress, progressToken };
      // The caller may have gone, and then nobody needs the news.
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
    },
  };
}
