// Jobs that parse JSON. Each takes time in proportion to its input.
import { isDeepStrictEqual } from "node:util";
import { isObject, KnownSecrets, redactJson } from "@internal/helpers";
import { isLarge } from "../core/event-loop.ts";
import { parseBounded, withExactData } from "../core/json.ts";
import { MAX_JSON_DEPTH } from "../core/limits.ts";
import { mayBeJson, preferData } from "./result-data.ts";
import { listLengthIn, outlineOfData } from "./shape.ts";

export interface CompactJson {
  readonly text: string;
  readonly depth: number;
  /** Of large data, its outline as JSON. Making it now spares a second parse. */
  readonly outline?: string | undefined;
  readonly listLength?: number | undefined;
}

/** What a result's text blocks are, beside its structured content if it has any. */
type TextKind =
  | "text"
  /** Each block is a JSON object or list. */
  | "json"
  /** They are the structured content again, as one JSON text. */
  | "copy"
  /** They are the structured content's items, or the JSON of its only member. */
  | "items";

/** The data in a text that is a JSON object or list, and otherwise `undefined`. */
function containerIn(text: string): unknown {
  if (!mayBeJson(text) || !text.isWellFormed()) return undefined;
  try {
    const { value, depth } = parseBounded(text);
    return depth > MAX_JSON_DEPTH ? undefined : value;
  } catch {
    return undefined;
  }
}

/** JSON without its spacing and needless escapes. It throws if the text is not JSON. */
export function compactJson(json: string): CompactJson {
  const { value, depth } = parseBounded(json);
  return compact(value, depth);
}

function compact(data: unknown, depth: number): CompactJson {
  const text = JSON.stringify(data);
  if (!isLarge(text.length)) return { text, depth };
  const outline = outlineOfData(data, Number.POSITIVE_INFINITY);
  return { text, depth, outline, listLength: listLengthIn(data) };
}

/** The job behind `outlineOf`. It gives JSON, since a sample may hold long numbers. */
export function outlineJson({ text, maxBytes }: { text: string; maxBytes: number }): string {
  const data = preferData(containerIn(text));
  const isData = data !== undefined && typeof data !== "string";
  return isData ? outlineOfData(data, maxBytes) : `{"lines":${countLines(text)}}`;
}

function countLines(text: string): number {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines += 1;
  return lines;
}

export function redactData({ json, secrets }: { json: string; secrets: string[] }): CompactJson {
  const { value, depth } = parseBounded(json);
  return compact(redactJson(value, new KnownSecrets().add(secrets)), depth);
}

/** A tool's reply, with its data taken out as text. Any other message gives `undefined`. */
export function splitReply(json: string): { message: unknown; data?: CompactJson } | undefined {
  const parsed = parseBounded(json);
  const message = withExactData(parsed);
  const result = isObject(message) ? message.result : undefined;
  if (!isObject(result) || !("content" in result || "structuredContent" in result)) return;
  const { structuredContent: data } = result;
  if (data === undefined || data === null) return { message };
  delete result.structuredContent;
  // The message and its result are the two outer levels.
  return { message, data: compact(data, parsed.depth - 2) };
}

/** `isWrapped` says that the structured content only holds the text, under one key. */
export function classifyTexts({ texts, json }: { texts: string[]; json: string | undefined }): {
  kind: TextKind;
  isWrapped: boolean;
} {
  const containers = texts.map(containerIn);
  const kind = containers.includes(undefined) ? "text" : "json";
  if (json === undefined) return { kind, isWrapped: false };
  const data = parseBounded(json).value;
  const members = isObject(data) ? Object.values(data) : [];
  const inner = members.length === 1 ? members[0] : data;
  if (members.length === 1 && inner === texts.join("\n")) return { kind, isWrapped: true };

  const says = (item: unknown, index: number) =>
    isDeepStrictEqual(item, containers[index]) ||
    texts[index] === (typeof item === "string" ? item : JSON.stringify(item));
  const isOne = texts.length === 1;
  if (isOne && isDeepStrictEqual(data, containers[0])) return { kind: "copy", isWrapped: false };
  const isItems = Array.isArray(inner) && inner.length === texts.length && inner.every(says);
  return { kind: isItems || (isOne && says(inner, 0)) ? "items" : kind, isWrapped: false };
}
