import { isObject } from "@internal/helpers";
import { createMcpHandler, type Progress, Server } from "@modelcontextprotocol/server";
import { traceHeadersOf } from "../call/audit.ts";
import type { Requester } from "../core/call-context.ts";
import { IDENTITY } from "../core/identity.ts";
import { resultOf } from "../core/outcome.ts";
import { withParsedData } from "../result/json-text.ts";
import type { Surface } from "../surface/surface.ts";
import { CAPABILITIES, PRIVATE } from "./direct-list.ts";
import { callOf } from "./direct-request.ts";
import type { RunCall } from "./run-call.ts";

export function createSdkRoute(): (
  request: Request,
  message: unknown,
  requester: Requester,
  surface: Surface,
  runCall: RunCall,
) => Promise<Response> {
  const handler = createMcpHandler(({ authInfo }) => {
    if (!authInfo) throw new Error("A request reached the pool without an agent.");
    const { requester, surface, runCall, guidance } = authInfo.extra as {
      requester: Requester;
      surface: Surface;
      runCall: RunCall;
      guidance?: string;
    };
    const server = new Server(IDENTITY, {
      capabilities: CAPABILITIES,
      instructions: guidance,
      cacheHints: { "server/discover": PRIVATE, "tools/list": PRIVATE },
    });
    server.setRequestHandler("tools/list", () => surface.list(requester));
    server.setRequestHandler("tools/call", async ({ params }, { http, mcpReq }) => {
      const headers = http?.req?.headers ?? new Headers();
      const progressToken = mcpReq._meta?.progressToken;
      const relay = (progress: Progress) => {
        const params = { ...progress, progressToken };
        // The caller may have gone, and then nobody needs the news.
        mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
      };
      const answer = await runCall(
        callOf(params.name, params.arguments ?? {}, mcpReq._meta ?? {}, headers),
        {
          ...requester,
          signal: mcpReq.signal,
          onProgress: progressToken === undefined ? undefined : relay,
          traceHeaders: traceHeadersOf(mcpReq._meta ?? {}, headers),
        },
      );
      if ("outcome" in answer) {
        const result = await withParsedData(resultOf(answer.outcome));
        return server.projectCallToolResult(result, answer.outputSchema);
      }
      if (answer.elicitation instanceof Error) throw answer.elicitation;
      return answer.elicitation;
    });
    return server;
  });

  return async (request, message, requester, surface, runCall) => {
    const method = isObject(message) ? message.method : undefined;
    const wantsGuidance = method === "server/discover" || method === "initialize";
    const guidance = wantsGuidance ? await surface.guidance(requester) : undefined;
    // The token stays behind: nothing past admission has a use for it.
    const authInfo = {
      clientId: requester.agent,
      token: "",
      scopes: [],
      extra: { requester, surface, runCall, guidance },
    };
    return handler.fetch(request, { parsedBody: message, authInfo });
  };
}
