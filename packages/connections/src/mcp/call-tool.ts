import { randomUUID } from "node:crypto";
import { type JsonObject, type Retry, SHOWS_LINKS, TAKES_LINKS } from "@internal/helpers";
import { callHeaders } from "@internal/mcp";
import { context, propagation } from "@opentelemetry/api";
import type { McpClient, Route } from "./client.ts";

interface ToolCall {
  readonly name: string;
  readonly arguments: JsonObject;
  /** Says which arguments are repeated in headers. */
  readonly inputSchema?: JsonObject;
  readonly meta?: JsonObject;
  /** Whether a link could be shown to a person. */
  readonly showsLinks?: boolean;
  readonly retry?: Retry | undefined;
  /** A Toolpool server would take the standard capability to cover its sign-ins too. */
  readonly isToolpool?: boolean;
}

/** Sends `tools/call`, as part of the active trace. A result with `isError` is still a result. */
export function callTool(client: McpClient, route: Route, call: ToolCall): Promise<JsonObject> {
  const { name, inputSchema, meta, showsLinks, retry, isToolpool } = call;
  const trace: Record<string, string> = {};
  propagation.inject(context.active(), trace);
  // Baggage stays here: eve keeps its own data in it.
  const { traceparent, tracestate } = trace;
  const _meta = {
    ...meta,
    traceparent,
    tracestate,
    ...(route.onProgress && { progressToken: randomUUID() }),
    ...(showsLinks && isToolpool && { [SHOWS_LINKS]: true }),
  };
  const params = { ...retry, name, arguments: call.arguments, _meta };
  const capabilities = (showsLinks || retry) && !isToolpool ? TAKES_LINKS : undefined;
  const headers = callHeaders(name, inputSchema, call.arguments);
  return client(route, { method: "tools/call", params, capabilities }, headers);
}
