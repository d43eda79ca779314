import { isObject } from "@internal/helpers";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { dataResult, textResult } from "../data-result.ts";
import { replyTooLarge, SourceFailure } from "../failure.ts";

/** What `execute` gave. Of a generator, that is its last value, as in the AI SDK. */
export async function finalValue(returned: unknown, signal: AbortSignal): Promise<unknown> {
  if (!isObject(returned) || !(Symbol.asyncIterator in returned)) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

/** A function's value as a result: text as it is, and anything else as JSON. */
export async function resultOfValue(value: unknown, maxBytes: number): Promise<CallToolResult> {
  if (typeof value === "string") return textResult(limited(value, maxBytes));
  return dataResult(limited(toJson(value), maxBytes));
}

/** What an AI SDK tool's `toModelOutput` gave, as a result. It may hide part of the value. */
export async function resultOfModelOutput(
  output: unknown,
  maxBytes: number,
): Promise<CallToolResult> {
  const { type, value, reason } = isObject(output) ? output : ({} as Record<string, unknown>);
  if (type === "content" && Array.isArray(value)) {
    const content = value.map(blockOf);
    limited(toJson(content), maxBytes);
    return { content };
  }
  const result = await resultOfValue(value ?? reason, maxBytes);
  return type === "text" || type === "json" ? result : { ...result, isError: true };
}

function blockOf(part: unknown): ContentBlock {
  const { text, data: given, mediaType } = isObject(part) ? part : ({} as Record<string, unknown>);
  if (typeof text === "string") return { type: "text", text };
  const bytes = isObject(given) && given.type === "data" ? given.data : given;
  const data = bytes instanceof Uint8Array ? Buffer.from(bytes).toString("base64") : bytes;
  const isImage = typeof mediaType === "string" && mediaType.startsWith("image/");
  if (isImage && typeof data === "string") return { type: "image", data, mimeType: mediaType };
  return { type: "text", text: toJson(part) };
}

function toJson(value: unknown): string {
  try {
    return JSON.stringify(value, keepData) ?? "null";
  } catch {
    throw new SourceFailure("invalid_reply", "its result holds itself, so it cannot be JSON");
  }
}

/** JSON would refuse a bigint, and write a `Map` or a `Set` as `{}`. */
function keepData(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return JSON.rawJSON(String(value));
  if (value instanceof Map) return Object.fromEntries(value);
  return value instanceof Set ? [...value] : value;
}

function limited(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) > maxBytes) throw replyTooLarge(maxBytes);
  return text;
}
