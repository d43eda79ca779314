import { isAnyArrayBuffer, isBoxedPrimitive, isNativeError } from "node:util/types";
import { isObject, type JsonObject } from "@internal/helpers";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { dataResult, textResult } from "../../result/answers.ts";
import { fileBlock, fileIn } from "../../result/file-blocks.ts";
import { referenceTo } from "../../result/files.ts";
import { replyTooLarge, SourceFailure } from "../failure.ts";

/** What `execute` gave. Of a generator, that is its last value, as in the AI SDK. */
export async function finalValue(returned: unknown, signal: AbortSignal): Promise<unknown> {
  if (!isObject(returned) || !(Symbol.asyncIterator in returned)) return returned;
  let last: unknown;
  for await (last of returned as AsyncIterable<unknown>) signal.throwIfAborted();
  return last;
}

/** A function's value as a result: text as it is, bytes as a file, and anything else as JSON. */
export async function resultOfValue(value: unknown, maxBytes: number): Promise<CallToolResult> {
  if (typeof value === "string") return textResult(limited(value, maxBytes));
  if (isBytes(value)) return { content: [await blockOfBytes(value, maxBytes)] };
  const { json, files } = await toJson(value, maxBytes);
  const result = await dataResult(json);
  return { ...result, content: [...result.content, ...files] };
}

/** What an AI SDK tool's `toModelOutput` gave, as a result. It may hide part of the value. */
export async function resultOfModelOutput(
  output: unknown,
  maxBytes: number,
): Promise<CallToolResult> {
  const { type, value, reason } = isObject(output) ? output : ({} as Record<string, unknown>);
  if (type === "content" && Array.isArray(value)) {
    const content = (await Promise.all(value.map((part) => blocksOf(part, maxBytes)))).flat();
    limited(JSON.stringify(content), maxBytes);
    return { content };
  }
  const result = await resultOfValue(value ?? reason, maxBytes);
  return type === "text" || type === "json" ? result : { ...result, isError: true };
}

async function blocksOf(part: unknown, maxBytes: number): Promise<ContentBlock[]> {
  const { text, data: given, mediaType, filename } = isObject(part) ? part : ({} as JsonObject);
  if (typeof text === "string") return [{ type: "text", text }];
  const data = isObject(given) && given.type === "data" ? given.data : given;
  const isBase64 = typeof data === "string" && !/[^\w+/=\s-]/.test(data);
  if (typeof mediaType !== "string" || !(isBase64 || data instanceof Uint8Array)) {
    return (await resultOfValue(part, maxBytes)).content;
  }
  const bytes = typeof data === "string" ? Buffer.from(data, "base64") : Buffer.from(data);
  return [fileBlock(bytes, mediaType, typeof filename === "string" ? filename : "")];
}

function limited(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) > maxBytes) throw replyTooLarge(maxBytes);
  return text;
}

type Bytes = Uint8Array | ArrayBufferLike | DataView | Blob;

function isBytes(value: unknown): value is Bytes {
  const isView = value instanceof Uint8Array || value instanceof DataView;
  return isView || value instanceof Blob || isAnyArrayBuffer(value);
}

async function blockOfBytes(bytes: Bytes, maxBytes: number): Promise<ContentBlock> {
  if (sizeOf(bytes) > maxBytes) throw replyTooLarge(maxBytes);
  const held = bytes instanceof Blob ? await bytes.arrayBuffer() : bytes;
  const content = ArrayBuffer.isView(held)
    ? Buffer.from(held.buffer, held.byteOffset, held.byteLength)
    : Buffer.from(held);
  const type = (bytes instanceof Blob && bytes.type) || "application/octet-stream";
  return fileBlock(content, type, bytes instanceof File ? bytes.name : "");
}

/**
 * A function's value as JSON, with a reference in place of each file. It keeps what
 * `JSON.stringify` would empty or refuse, and throws for what JSON cannot say.
 */
async function toJson(
  root: unknown,
  maxBytes: number,
): Promise<{ json: string; files: ContentBlock[] }> {
  const references = new Map<Bytes, object>();
  const ancestors = new Set<object>();

  function plain(value: unknown, key: string): unknown {
    if (typeof value === "bigint") return JSON.rawJSON(String(value));
    if (typeof value === "number" && !Number.isFinite(value)) throw notJson(String(value), key);
    if (typeof value !== "object" || value === null || JSON.isRawJSON(value)) return value;
    if (isBytes(value)) return references.get(value) ?? references.set(value, {}).get(value);
    if (ancestors.has(value)) throw notJson("itself", key);
    ancestors.add(value);
    const data = dataIn(value, key);
    const copy = Array.isArray(data)
      ? data.map((item) => plain(item, key))
      : typeof data === "object" && data !== null && !JSON.isRawJSON(data)
        ? Object.fromEntries(Object.entries(data).map(([name, one]) => [name, plain(one, name)]))
        : plain(data, key);
    ancestors.delete(value);
    return copy;
  }

  const data = plain(root, "");
  const files: ContentBlock[] = [];
  let room = maxBytes;
  for (const [bytes, reference] of references) {
    room -= sizeOf(bytes);
    if (room < 0) throw replyTooLarge(maxBytes);
    const block = await blockOfBytes(bytes, maxBytes);
    const file = fileIn(block);
    files.push(block);
    Object.assign(reference, file && referenceTo(file));
  }
  const json = JSON.stringify(data) ?? "null";
  if (Buffer.byteLength(json) > room) throw replyTooLarge(maxBytes);
  return { json, files };
}

/** What an object holds, as a list, a plain object or a single value. */
function dataIn(value: object, key: string): unknown {
  if (Array.isArray(value)) return value;
  if (value instanceof Date && Number.isNaN(value.getTime())) throw notJson("an invalid Date", key);
  if ("toJSON" in value && typeof value.toJSON === "function") return value.toJSON(key);
  if (isNativeError(value) || value instanceof Error) {
    const { name, message, cause, errors } = value as AggregateError;
    return Object.assign({ name, message, cause, errors }, value);
  }
  if (value instanceof RegExp) return String(value);
  if (isBoxedPrimitive(value)) return value.valueOf();
  if (value instanceof Map) {
    const keys = [...value.keys()];
    const areNames = keys.every((one) => typeof one !== "object" && typeof one !== "symbol");
    const isObject = areNames && new Set(keys.map(String)).size === keys.length;
    return isObject ? Object.fromEntries(value) : [...value];
  }
  const isList = [Set, Headers, URLSearchParams, FormData].some((type) => value instanceof type);
  if (isList || ArrayBuffer.isView(value)) return [...(value as Iterable<unknown>)];
  // A promise, a stream, an iterator or a `Response` would be written as `{}`.
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  const isOpaque = kind !== "Object" && Object.keys(value).length === 0;
  if (isOpaque || Symbol.asyncIterator in value) throw notJson(`a ${value.constructor?.name}`, key);
  return value;
}

function sizeOf(bytes: Bytes): number {
  return bytes instanceof Blob ? bytes.size : bytes.byteLength;
}

function notJson(what: string, key: string): SourceFailure {
  const place = key ? ` under ${JSON.stringify(key)}` : "";
  return new SourceFailure(
    "invalid_reply",
    `its result holds ${what}${place}, so it cannot be JSON`,
  );
}
