import { encodeHeaderValue } from "@internal/helpers";
import { type JSONRPCMessage, PROTOCOL_VERSION_META_KEY } from "@modelcontextprotocol/client";

/** The headers that repeat parts of a message, for the proxies on its way. */
export function headersFor(message: JSONRPCMessage): Record<string, string> {
  const headers: Record<string, string> = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  if (!("method" in message)) return headers;
  const { name, _meta: meta = {} } = message.params ?? {};
  for (const key of ["traceparent", "tracestate"]) {
    if (typeof meta[key] === "string") headers[key] = meta[key];
  }
  const version = meta[PROTOCOL_VERSION_META_KEY];
  if (typeof version !== "string") return headers;
  headers["mcp-protocol-version"] = version;
  headers["mcp-method"] = message.method;
  if (typeof name === "string") headers["mcp-name"] = encodeHeaderValue(name);
  return headers;
}
