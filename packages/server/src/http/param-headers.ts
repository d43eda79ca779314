import { HEADER_NAME, headerSays, isObject } from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { MODERN_VERSION } from "./direct-request.ts";

const HEADER_MISMATCH = -32020;

/**
 * In 2026-07-28 a tool may have arguments repeated in `Mcp-Param-*` headers, for proxies to route
 * by. A call whose headers say something else must not run. The SDK checks only tools of its own.
 */
export async function refuseParamMismatch(
  headers: Headers,
  message: unknown,
  listedAs: (name: string) => Promise<Tool | undefined>,
): Promise<Response | undefined> {
  if (headers.get("mcp-protocol-version") !== MODERN_VERSION) return undefined;
  if (!isObject(message) || message.method !== "tools/call" || !isObject(message.params)) {
    return undefined;
  }
  const { name, arguments: args } = message.params;
  const tool = typeof name === "string" && (await listedAs(name));
  const header = tool && mismatchIn(tool.inputSchema, args, headers);
  if (!header) return undefined;
  const error = {
    code: HEADER_MISMATCH,
    message: `The ${header} header must repeat its argument, so nothing ran. List the tools again.`,
  };
  return Response.json({ jsonrpc: "2.0", id: message.id ?? null, error }, { status: 400 });
}

function mismatchIn(schema: unknown, value: unknown, headers: Headers): string | undefined {
  if (!isObject(schema) || value === undefined || value === null) return undefined;
  const declared = schema["x-mcp-header"];
  if (typeof declared === "string" && HEADER_NAME.test(declared)) {
    const name = `Mcp-Param-${declared}`;
    return repeats(headers.get(name), value) ? undefined : name;
  }
  if (!isObject(schema.properties) || !isObject(value)) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const found = mismatchIn(schema.properties[key], child, headers);
    if (found) return found;
  }
  return undefined;
}

function repeats(header: string | null, value: unknown): boolean {
  // Clients leave out a number that they cannot hold exactly.
  if (JSON.isRawJSON(value)) return header === null || header === value.rawJSON;
  if (header === null) return false;
  if (typeof value === "number" && /^-?\d+(?:\.\d+)?$/.test(header))
    return Number(header) === value;
  return typeof value !== "object" && headerSays(header, `${value as string | number | boolean}`);
}
