import { createMcpHandler, type Progress, Server } from "@modelcontextprotocol/server";
import { IDENTITY } from "../core/identity.ts";
import { isObject } from "../core/json.ts";
import { traceHeadersOf } from "../core/trace.ts";
import type { RunCall } from "../pool/chain/chain.ts";
import type { Pool } from "../pool/pool.ts";
import { writeGuidance } from "../surface/guidance.ts";
import type { Surface } from "../surface/surface.ts";
import type { PoolEndpoint } from "./pool-endpoint.ts";
import { PRIVATE } from "./wire-result.ts";

// A client gives guidance five seconds, so it must come sooner even if a service hangs.
const GUIDANCE_WAIT_MS = 3000;

export function createSdkRoute(pool: Pool, surface: Surface, runCall: RunCall): PoolEndpoint {
  const handler = createMcpHandler(({ authInfo }) => {
    if (!authInfo) throw new Error("A request reached the pool without an agent.");
    const server = new Server(IDENTITY, {
      capabilities: { tools: {} },
      instructions: authInfo.extra?.wantsGuidance ? writeGuidance(pool, surface) : undefined,
      cacheHints: { "server/discover": PRIVATE, "tools/list": PRIVATE },
    });
    server.setRequestHandler("tools/list", () => surface.list());
    server.setRequestHandler("tools/call", async ({ params }, { http, mcpReq }) => {
      const headers = http?.req?.headers ?? new Headers();
      const progressToken = mcpReq._meta?.progressToken;
      const relay = (progress: Progress) => {
        const params = { ...progress, progressToken };
        // The caller may have gone, and then nobody needs the news.
        mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
      };
      const { result, outputSchema } = await runCall(
        {
          name: params.name,
          args: params.arguments ?? {},
          keyHeader: headers.get("idempotency-key"),
        },
        {
          agent: authInfo.clientId,
          signal: mcpReq.signal,
          onProgress: progressToken === undefined ? undefined : relay,
          traceHeaders: traceHeadersOf(mcpReq._meta ?? {}, headers),
        },
      );
      return server.projectCallToolResult(result, outputSchema);
    });
    return server;
  });

  return async (request, message, agent) => {
    const method = isObject(message) ? message.method : undefined;
    const wantsGuidance = method === "server/discover" || method === "initialize";
    if (wantsGuidance) await pool.loaded(GUIDANCE_WAIT_MS);
    // The token stays behind: nothing past admission has a use for it.
    const authInfo = { clientId: agent, token: "", scopes: [], extra: { wantsGuidance } };
    return handler.fetch(request, { parsedBody: message, authInfo });
  };
}
