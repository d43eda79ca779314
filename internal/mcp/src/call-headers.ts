import { encodeHeaderValue, HEADER_NAME, isObject, type JsonObject } from "@internal/helpers";

/** The headers in which the 2026 era repeats parts of a `tools/call`, for proxies to route by. */
export function callHeaders(
  name: string,
  inputSchema: unknown,
  args: JsonObject,
): Record<string, string> {
  return {
    ...Object.fromEntries(paramHeaders(inputSchema, args)),
    "mcp-name": encodeHeaderValue(name),
  };
}

function paramHeaders(schema: unknown, value: unknown): [string, string][] {
  if (!isObject(schema)) return [];
  const { "x-mcp-header": header, properties } = schema;
  const plain = JSON.isRawJSON(value) ? value.rawJSON : value;
  if (typeof plain === "string" || typeof plain === "number" || typeof plain === "boolean") {
    const isWanted = typeof header === "string" && HEADER_NAME.test(header);
    return isWanted ? [[`mcp-param-${header}`, encodeHeaderValue(String(plain))]] : [];
  }
  if (!isObject(properties) || !isObject(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => paramHeaders(properties[key], child));
}
