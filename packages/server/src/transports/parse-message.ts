import { INTERNAL_ERROR, type JSONRPCMessage, type RequestId } from "@modelcontextprotocol/client";
import { mayLoseDigits, parseExact } from "../util/exact-numbers.ts";
import { isObject, type JsonObject, withoutNulls } from "../util/json.ts";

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
  if (Array.isArray(result.content)) {
    result.content = result.content.map((block) => (isObject(block) ? withoutNulls(block) : block));
  }
  if (result.structuredContent !== undefined && mayLoseDigits(text)) {
    result.structuredContent = (
      parseExact(text) as { result: JsonObject }
    ).result.structuredContent;
  }
  return result;
}
