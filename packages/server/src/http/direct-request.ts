import {
  classifyInboundRequest,
  isJsonContentType,
  type RequestId,
  SUPPORTED_PROTOCOL_VERSIONS,
} from "@modelcontextprotocol/server";
import type { ToolCall } from "../calls/call-runner.ts";
import { isObject, type JsonObject } from "../util/json.ts";

/** A `tools/call`, or without `call` a `tools/list`, that the SDK would have accepted as it is. */
export interface DirectRequest {
  readonly id: RequestId;
  readonly isModern: boolean;
  readonly meta: JsonObject;
  readonly call?: ToolCall;
}

export const MODERN_VERSION = "2026-07-28";

/** `undefined` for any other request, and whenever in doubt. */
export function asDirect(headers: Headers, message: unknown): DirectRequest | undefined {
  if (!isObject(message)) return undefined;
  const { method, params = {} } = message;
  if ((method !== "tools/call" && method !== "tools/list") || !isObject(params)) return undefined;
  const { name, arguments: args = {}, _meta: meta = {}, ...others } = params;
  if (Object.keys(others).length > 0 || !isObject(args) || !isObject(meta)) return undefined;

  const era = eraOf(headers, message, name);
  if (!era || message.id === undefined) return undefined;
  const request = { id: message.id as RequestId, isModern: era === "modern", meta };
  if (method === "tools/list") return request;
  if (typeof name !== "string") return undefined;
  return { ...request, call: { name, args, keyHeader: headers.get("idempotency-key") } };
}

function eraOf(headers: Headers, body: JsonObject, name: unknown): "modern" | "legacy" | undefined {
  const accept = headers.get("accept") ?? "";
  const acceptsBoth = accept.includes("application/json") && accept.includes("text/event-stream");
  if (!acceptsBoth || !isJsonContentType(headers.get("content-type"))) return undefined;

  const version = headers.get("mcp-protocol-version") ?? undefined;
  const { kind } = classifyInboundRequest({
    httpMethod: "POST",
    protocolVersionHeader: version,
    body,
  });
  if (kind === "legacy") {
    return version === undefined || SUPPORTED_PROTOCOL_VERSIONS.includes(version)
      ? kind
      : undefined;
  }
  const headersAgree =
    version === MODERN_VERSION &&
    headers.get("mcp-method") === body.method &&
    (headers.get("mcp-name") ?? undefined) === name;
  return kind === "modern" && headersAgree ? kind : undefined;
}
