// Jobs that parse JSON. Each takes time in proportion to its input.
import { isDeepStrictEqual } from "node:util";
import { dataForEve, isObject, type JsonObject, KnownSecrets, redactJson } from "@internal/helpers";
import { isLarge } from "../core/event-loop.ts";
import { type Parsed, parseBounded, type Scan, withExactData } from "../core/json.ts";
import { MAX_JSON_DEPTH } from "../core/limits.ts";
import { decode, type Encoded } from "./parcel.ts";
import { mayBeJson, preferData } from "./result-data.ts";
import { keysOf, listLengthIn, outlineOfData } from "./shape.ts";
import { type PackedTools, packTools } from "./tool-lines.ts";

/** A large list or object as JSON, with what would else take a second parse to learn. */
export interface LargeJson {
  /** UTF-8, which moves between threads without a copy. */
  readonly memory: ArrayBuffer;
  readonly depth: number;
  readonly outline: string;
  readonly listLength: number | undefined;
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

// Each is copied to the main thread, and then checked and walked there.
const MAX_LOOSE_VALUES = 250_000;
const DATA_KEY = '"structuredContent"';

/** The data in a text that is a JSON object or list, and otherwise `undefined`. */
function containerIn(text: string): Parsed | undefined {
  if (!mayBeJson(text) || !text.isWellFormed()) return undefined;
  try {
    const parsed = parseBounded(text);
    return parsed.scan.depth > MAX_JSON_DEPTH ? undefined : parsed;
  } catch {
    return undefined;
  }
}

/** JSON without its spacing and needless escapes. It throws if the text is not JSON. */
export function compactJson(json: string): string | LargeJson {
  const { value, scan } = parseBounded(json);
  return compact(value, scan.depth);
}

function compact(data: unknown, depth: number, text = JSON.stringify(data)): string | LargeJson {
  if (!isLarge(text.length) || !mayBeJson(text)) return text;
  return {
    memory: new TextEncoder().encode(text).buffer,
    depth,
    outline: outlineOfData(preferData(data), Number.POSITIVE_INFINITY),
    listLength: listLengthIn(data),
  };
}

/** The job behind `outlineOf`. It gives JSON, since a sample may hold long numbers. */
export function outlineJson({ text, maxBytes }: { text: string; maxBytes: number }): string {
  const data = preferData(containerIn(text)?.value);
  const isData = data !== undefined && typeof data !== "string";
  return isData ? outlineOfData(data, maxBytes) : `{"lines":${countLines(text)}}`;
}

function countLines(text: string): number {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines += 1;
  return lines;
}

export function redactData(job: { json: Encoded; secrets: string[] }): string | LargeJson {
  const { value, scan } = parseBounded(decode(job.json));
  return compact(redactJson(value, new KnownSecrets().add(job.secrets)), scan.depth);
}

/** `dataForEve` for JSON, or `undefined` if eve can take it as it is. */
export function jsonForEve(json: Encoded): string | LargeJson | undefined {
  try {
    const { value, scan } = parseBounded(decode(json));
    const kept = scan.wasCut ? value : dataForEve(value);
    return kept === value ? undefined : compact(kept, scan.depth);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

interface SplitMessage {
  /** Less its result's data. Each large member of its result's `_meta` is a `LargeJson`. */
  readonly message: unknown;
  readonly data?: string | LargeJson | undefined;
  /** The text block that was the data again, and is now empty. */
  readonly copy?: JsonObject | undefined;
  /** A listing's tools, which are then not in the message. */
  readonly tools?: PackedTools;
}

export function isListing(result: unknown): result is JsonObject & { tools: unknown[] } {
  if (!isObject(result) || "content" in result || "structuredContent" in result) return false;
  return Array.isArray(result.tools);
}

/** A JSON-RPC message in the parts that are cheap to pass on. */
export function splitMessage(sent: Encoded): SplitMessage {
  const json = decode(sent);
  const parsed = parseBounded(json);
  const message = withExactData(parsed);
  const result = isObject(message) && isObject(message.result) ? message.result : {};
  const tools = isListing(result) ? result.tools.splice(0) : undefined;

  // The message and its result are the two outer levels.
  const depth = parsed.scan.depth - 2;
  const { structuredContent: value, content, _meta: meta } = result;
  delete result.structuredContent;
  if (isObject(meta) && keysOf(meta).length <= MAX_LOOSE_VALUES) {
    for (const key of keysOf(meta)) {
      const member = compact(meta[key], depth);
      if (typeof member !== "string") meta[key] = member;
    }
  }
  if (leftAfter(message, MAX_LOOSE_VALUES - (tools?.length ?? 0)) < 0) {
    throw new RangeError(`It has over ${MAX_LOOSE_VALUES} values outside its data.`);
  }
  if (tools) return { message, tools: packTools(tools, parsed.scan.parsedBytes) };
  if (value === undefined || value === null) return { message };
  const text = dataAsSent(json, parsed.scan) ?? JSON.stringify(value);
  const copy = [content].flat().find((block) => Object(block).text === text) as JsonObject;
  if (copy) copy.text = "";
  return { message, data: compact(value, depth, text), copy };
}

/** A reply's data, if it came compact. To write it anew would cost as much as to parse it. */
function dataAsSent(json: string, { compactSpan }: Scan): string | undefined {
  // Behind these escapes a secret would not be found, nor a second key of this name.
  if (!compactSpan || json.includes("\\u") || json.includes("\\/")) return undefined;
  const [start, end] = compactSpan;
  const isData = json.indexOf(DATA_KEY) === start - DATA_KEY.length - 1;
  return isData && !json.includes(DATA_KEY, end) ? json.slice(start, end) : undefined;
}

/** What is left of `room` once each value in this one has taken one. It stops below zero. */
export function leftAfter(value: unknown, room: number): number {
  let left = room - 1;
  if (typeof value !== "object" || value === null) return left;
  for (const key of Array.isArray(value) ? value.keys() : keysOf(value)) {
    if (left < 0) break;
    left = leftAfter(Reflect.get(value, key), left);
  }
  return left;
}

export interface TextFacts {
  readonly kind: TextKind;
  /** Whether the structured content only holds the text, under one key. */
  readonly isWrapped: boolean;
  /** A lone large JSON text, ready to be outlined and stored with no further parse. */
  readonly large?: LargeJson;
}

export function classifyTexts({
  texts,
  json,
}: {
  texts: string[];
  json: string | undefined;
}): TextFacts {
  const parsed = texts.map(containerIn);
  const facts = compareTexts(
    texts,
    parsed.map((one) => one?.value),
    json,
  );
  const only = texts.length === 1 && facts.kind !== "items" && parsed[0];
  const large = only && compact(only.value, only.scan.depth, texts.join());
  return typeof large === "object" ? { ...facts, large } : facts;
}

function compareTexts(texts: string[], containers: unknown[], json: string | undefined): TextFacts {
  const kind = containers.includes(undefined) ? "text" : "json";
  if (json === undefined) return { kind, isWrapped: false };
  // The usual copy differs only in its spacing, which this tells without a second parse.
  const isOne = texts.length === 1;
  if (isOne && JSON.stringify(containers[0]) === json) return { kind: "copy", isWrapped: false };
  const data = parseBounded(json).value;
  const members = isObject(data) ? Object.values(data) : [];
  const inner = members.length === 1 ? members[0] : data;
  if (members.length === 1 && inner === texts.join("\n")) return { kind, isWrapped: true };

  const says = (item: unknown, index: number) =>
    isDeepStrictEqual(item, containers[index]) ||
    texts[index] === (typeof item === "string" ? item : JSON.stringify(item));
  if (isOne && isDeepStrictEqual(data, containers[0])) return { kind: "copy", isWrapped: false };
  const isItems = Array.isArray(inner) && inner.length === texts.length && inner.every(says);
  return { kind: isItems || (isOne && says(inner, 0)) ? "items" : kind, isWrapped: false };
}
