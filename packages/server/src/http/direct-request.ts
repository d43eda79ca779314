import {
  HEADER_NAME,
  headerSays,
  isObject,
  type JsonObject,
  WANTS_COMPACT,
} from "@internal/helpers";
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  isJsonContentType,
  isSpecType,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
  SERVER_INFO_META_KEY,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Tool,
} from "@modelcontextprotocol/server";
import type { Call } from "../call/call.ts";
import { IDENTITY } from "../core/identity.ts";

/** A request that the SDK would have accepted as it is. Only a `tools/call` has `call`. */
export interface DirectRequest {
  readonly id: RequestId;
  readonly method: Method;
  readonly isModern: boolean;
  readonly meta: JsonObject;
  readonly call?: Call;
}

const METHODS = ["tools/call", "tools/list", "server/discover"] as const;
type Method = (typeof METHODS)[number];

export const MODERN_VERSION = "2026-07-28";
const WITH_PLAN = /^(.+)\.(plan_[\da-f]{24})$/;
const ENVELOPE_KEYS: string[] = [
  PROTOCOL_VERSION_META_KEY,
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
];

/** `undefined` for any other request, and whenever in doubt. */
export function asDirect(headers: Headers, message: unknown): DirectRequest | undefined {
  if (!isObject(message)) return undefined;
  const { jsonrpc, id, method, params = {}, ...strays } = message;
  if (jsonrpc !== "2.0" || !isId(id) || Object.keys(strays).length > 0) return undefined;
  if (!isMethod(method) || !isObject(params)) return undefined;
  const { name, arguments: args = {}, _meta: meta = {}, ...others } = params;
  if (Object.keys(others).length > 0 || !isObject(args) || !isObject(meta)) return undefined;

  const era = eraOf(headers, method, name, meta);
  if (!era || (meta.progressToken !== undefined && !isId(meta.progressToken))) return undefined;
  const request = { id, method, isModern: era === "modern", meta };
  if (method === "tools/list") return request;
  if (method === "server/discover") return request.isModern ? request : undefined;
  if (typeof name !== "string") return undefined;
  return { ...request, call: callOf(name, args, meta, headers) };
}

/** With what 2026-07-28 adds to every result. */
export function modernResult(result: {
  readonly _meta?: object | undefined;
  readonly [key: string]: unknown;
}): object {
  return {
    ...result,
    resultType: "complete",
    _meta: { ...result._meta, [SERVER_INFO_META_KEY]: IDENTITY },
  };
}

/** A `tools/call`, on either route. */
export function callOf(name: string, args: JsonObject, meta: JsonObject, headers: Headers): Call {
  const keyHeader = headers.get("idempotency-key");
  // Arguments, because those are all that eve lets a connection add to one call.
  const { _callDigest: sent, _callAge: age, _callOrigin: origin, ...rest } = args;
  // For a program that was rehearsed, a host sends `<digest>.<plan id>`.
  const [, digest = sent, plan] = (typeof sent === "string" && WITH_PLAN.exec(sent)) || [];
  const ageMs = typeof age === "number" && age > 0 ? age : 0;
  return {
    name,
    args: rest,
    keyHeader,
    digest,
    plan,
    ageMs,
    origin,
    wantsWhole: meta["toolpool/whole"] === true,
    wantsCompact: meta[WANTS_COMPACT] === true,
  };
}

function eraOf(
  headers: Headers,
  method: string,
  name: unknown,
  meta: JsonObject,
): "modern" | "legacy" | undefined {
  const accept = headers.get("accept") ?? "";
  const acceptsBoth = accept.includes("application/json") && accept.includes("text/event-stream");
  if (!acceptsBoth || !isJsonContentType(headers.get("content-type"))) return undefined;

  const version = headers.get("mcp-protocol-version");
  if (version !== MODERN_VERSION) {
    const isKnown = version === null || SUPPORTED_PROTOCOL_VERSIONS.includes(version);
    return isKnown && !Object.keys(meta).some(isReserved) ? "legacy" : undefined;
  }
  const isValid =
    headers.get("mcp-method") === method &&
    (headers.get("mcp-name") ?? undefined) === name &&
    meta[PROTOCOL_VERSION_META_KEY] === version &&
    isSpecType.ClientCapabilities(meta[CLIENT_CAPABILITIES_META_KEY]) &&
    (!(CLIENT_INFO_META_KEY in meta) || isSpecType.Implementation(meta[CLIENT_INFO_META_KEY])) &&
    Object.keys(meta).every((key) => !isReserved(key) || ENVELOPE_KEYS.includes(key));
  return isValid ? "modern" : undefined;
}

function isMethod(value: unknown): value is Method {
  return METHODS.includes(value as Method);
}

function isReserved(key: string): boolean {
  return key.startsWith("io.modelcontextprotocol/");
}

function isId(value: unknown): value is RequestId {
  return typeof value === "string" || Number.isSafeInteger(value);
}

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
