import { INTERNAL_ERROR, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/client";
import { mayLoseDigits, parseExact } from "../util/exact-numbers.ts";
import { isObject, type JsonObject, withoutNulls } from "../util/json.ts";

/** Where a listing's tools are put. In `tools`, the SDK would reject them all for one bad one. */
export const LISTED_TOOLS = "toolpool/tools";
const EMPTY_LISTING = { resultType: "complete", ttlMs: 0, cacheScope: "private", tools: [] };

/**
 * A service's message in the form that the SDK accepts, or `undefined` if it is none. The SDK
 * ignores a reply with a stray key or a null, which would leave its call waiting. `askedId` is the
 * request that this text can only be about, if there is one.
 */
export function parseMessage(text: string, askedId?: RequestId): JSONRPCMessage | undefined {
  try {
    const message: unknown = JSON.parse(text);
    if (!isObject(message)) return undefined;
    if (typeof message.method === "string" && message.jsonrpc === "2.0") {
      return withoutNulls(message) as JSONRPCMessage;
    }
    const id = message.id ?? askedId;
    if (typeof id !== "string" && typeof id !== "number") return undefined;
    if (isObject(message.error)) return { jsonrpc: "2.0", id, error: errorOf(message.error) };
    if (!isObject(message.result)) return undefined;
    return { jsonrpc: "2.0", id, result: resultOf(message.result, text) };
  } catch {
    return undefined;
  }
}

function errorOf({ code, message, data }: JsonObject): {
  code: number;
  message: string;
  data: unknown;
} {
  return {
    code: Number.isSafeInteger(code) ? Number(code) : INTERNAL_ERROR,
    message: typeof message === "string" ? message : "no message",
    data,
  };
}

function resultOf(sent: JsonObject, text: string): JsonObject {
  const result = withoutNulls(sent);
  if ("content" in result || "structuredContent" in result) return callResultOf(result, text);
  if (!Array.isArray(result.tools)) return result;
  return { ...result, ...EMPTY_LISTING, [LISTED_TOOLS]: result.tools };
}

function callResultOf({ content = [], ...rest }: JsonObject, text: string): JsonObject {
  if (rest.structuredContent !== undefined && mayLoseDigits(text)) {
    rest.structuredContent = (parseExact(text) as { result: JsonObject }).result.structuredContent;
  }
  const tidy = (block: unknown) => (isObject(block) ? withoutNulls(block) : block);
  return {
    resultType: "complete",
    ...rest,
    content: Array.isArray(content) ? content.map(tidy) : content,
  };
}
