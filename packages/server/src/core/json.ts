import { randomUUID } from "node:crypto";
import { getHeapStatistics } from "node:v8";
import { isObject, type JsonObject } from "@internal/helpers";
import { MAX_JSON_DEPTH } from "./limits.ts";

export function withoutNulls(object: JsonObject): JsonObject {
  if (!Object.values(object).includes(null)) return { ...object };
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

/** Recursion stops at `levels`, so no value can overflow the stack here. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (levels === 0) return !JSON.isRawJSON(value);
  if (Array.isArray(value)) return value.some((child) => nestsDeeperThan(child, levels - 1));
  // Not `Object.values`, which would make an array for each row of a large result.
  for (const key in value) if (nestsDeeperThan((value as JsonObject)[key], levels - 1)) return true;
  return false;
}

/** JSON that is the same for equal values, whatever the order of their keys. */
export function sortedJson(value: unknown): string {
  const byKey = ([a]: [string, unknown], [b]: [string, unknown]) => (a < b ? -1 : 1);
  const sort = (_key: string, child: unknown) =>
    isObject(child) && !JSON.isRawJSON(child)
      ? Object.fromEntries(Object.entries(child).toSorted(byKey))
      : child;
  return JSON.stringify(value, sort);
}

/** What one pass over JSON text finds, before it is parsed. */
export interface Scan {
  /** The text, with `null` for whatever nests too deep. */
  readonly text: string;
  readonly wasCut: boolean;
  /** How many levels it nests, before any cut. */
  readonly depth: number;
  /** Where in `text` each number starts and ends that a double would change. */
  readonly inexact: readonly (readonly [start: number, end: number])[];
  /** About the memory that it takes once parsed. For `[{},{}]` that is twenty times its length. */
  readonly parsedBytes: number;
  /** Where the longest list or object on the third level is, if none there has spacing or exponents. */
  readonly compactSpan: readonly [start: number, end: number] | undefined;
}

const [QUOTE, BACKSLASH, MINUS, PLUS, DOT, COLON] = [0x22, 0x5c, 0x2d, 0x2b, 0x2e, 0x3a];
const [ZERO, NINE, OPEN, CLOSE, LETTER_E, SPACE] = [0x30, 0x39, 0x7b, 0x7d, 0x65, 0x20];
// With this bit set, [ is {, ] is } and E is e.
const FOLD = 0x20;
const [CONTAINER_BYTES, STRING_BYTES, NUMBER_BYTES, RAW_NUMBER_BYTES] = [64, 24, 8, 160];
// V8 keeps a key such as "34" in a list or a table of its own.
const INDEX_KEY_BYTES = 200;
// A double holds any 15 digits, and exponents of two.
const MAY_LOSE_DIGITS = /^-?(?:[\d.]{16}|[\d.]+[eE][+-]?\d{3})/;

/**
 * Scans text that need not be valid JSON. Deep nesting is cut because, parsed, a run of brackets
 * takes thirty times its size in memory, and overflows the stack of whatever walks it. It throws
 * a `RangeError` as soon as the parsed value would take over `maxBytes`.
 */
export function scanJson(
  json: string,
  maxDepth = Number.POSITIVE_INFINITY,
  maxBytes = Number.POSITIVE_INFINITY,
): Scan {
  const inexact: [number, number][] = [];
  let kept = "";
  let from = 0;
  let depth = 0;
  let deepest = 0;
  let parsedBytes = json.length;
  let mayBeIndex = false;
  let [spanStart, span, isCompact] = [0, [0, 0] as [number, number], true];
  for (let at = 0; at < json.length; at += 1) {
    if (parsedBytes > maxBytes) throw new RangeError("It would not fit in memory.");
    const char = json.charCodeAt(at);
    if (char === QUOTE) {
      const first = json.charCodeAt(at + 1);
      const isEscapedDigit = first === BACKSLASH && json.startsWith("u003", at + 2);
      mayBeIndex = isEscapedDigit || (first >= ZERO && first <= NINE);
      parsedBytes += STRING_BYTES;
      at = endOfString(json, at);
    } else if (char === COLON) {
      if (mayBeIndex) parsedBytes += INDEX_KEY_BYTES;
    } else if ((char | FOLD) === OPEN) {
      parsedBytes += CONTAINER_BYTES;
      if (depth++ === maxDepth) kept += `${json.slice(from, at)}null`;
      if (depth === 3) spanStart = at;
      if (depth > deepest) deepest = depth;
    } else if ((char | FOLD) === CLOSE) {
      if (--depth === maxDepth) from = at + 1;
      if (depth === 2 && at - spanStart >= span[1] - span[0]) span = [spanStart, at + 1];
    } else if (char <= SPACE) {
      if (depth > 2) isCompact = false;
    } else if (char === MINUS || (char >= ZERO && char <= NINE)) {
      const start = at;
      parsedBytes += NUMBER_BYTES;
      let hasExponent = false;
      for (; ; at += 1) {
        const next = json.charCodeAt(at + 1);
        if (next >= ZERO && next <= NINE) continue;
        if ((next | FOLD) === LETTER_E) hasExponent = true;
        else if (next !== DOT && next !== MINUS && next !== PLUS) break;
      }
      if (hasExponent) isCompact = false;
      const isSuspect = (at - start >= 15 || hasExponent) && depth <= maxDepth;
      if (isSuspect && isInexact(json.slice(start, at + 1))) {
        parsedBytes += RAW_NUMBER_BYTES;
        const shift = kept.length - from;
        inexact.push([start + shift, at + 1 + shift]);
      }
    }
  }
  const text = depth > maxDepth ? kept : kept + json.slice(from);
  const compactSpan = isCompact ? span : undefined;
  return { text, wasCut: kept !== "", depth: deepest, inexact, parsedBytes, compactSpan };
}

function isInexact(digits: string): boolean {
  return String(Number(digits)) !== digits && MAY_LOSE_DIGITS.test(digits);
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json.charCodeAt(end - backslashes - 1) === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
}

/**
 * `JSON.parse`, except that a number which a double would change, such as a 64-bit id, is kept as
 * raw JSON. `JSON.stringify` writes that back digit for digit.
 */
export function parseExact(json: string | Scan): unknown {
  const { text, inexact } = typeof json === "string" ? scanJson(json) : json;
  if (inexact.length === 0) return JSON.parse(text);
  // Each goes through the parser as a marked string. A reviver would take five times as long.
  const mark = `\0${randomUUID().slice(0, 8)}`;
  const opening = JSON.stringify(mark).slice(0, -1);
  let marked = "";
  let from = 0;
  for (const [start, end] of inexact) {
    marked += `${text.slice(from, start)}${opening}${text.slice(start, end)}"`;
    from = end;
  }
  const root = { value: JSON.parse(marked + text.slice(from)) };
  const holders: Record<string, unknown>[] = [root];
  for (let holder = holders.pop(); holder; holder = holders.pop()) {
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const child = holder[key];
      if (typeof key === "string" && key.startsWith(mark))
        throw new SyntaxError("A key is a number.");
      if (typeof child === "object" && child !== null) holders.push(child as typeof holder);
      else if (typeof child === "string" && child.startsWith(mark)) {
        holder[key] = JSON.rawJSON(child.slice(mark.length));
      }
    }
  }
  return root.value;
}

/** The value with plain numbers, for a validator. */
function rounded<T>(value: T): T {
  return holdsRawJson(value) ? JSON.parse(JSON.stringify(value)) : value;
}

function holdsRawJson(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return JSON.isRawJSON(value) || Object.values(value).some(holdsRawJson);
}

export interface Parsed {
  readonly value: unknown;
  readonly scan: Scan;
}

// Past any limit, so that what was cut is still refused: a result whole, and a tool by itself.
const DEEPEST_PARSED = MAX_JSON_DEPTH + 8;
// Parsed, ordinary data grows about fourfold. A list of empty objects grows twentyfold.
const USUAL_GROWTH = 8;
const ALWAYS_PARSED_BYTES = 400 * 1024 ** 2;
export const MOST_PARSED_BYTES: number = getHeapStatistics().heap_size_limit * 0.8;

/** `parseExact`, which throws a `RangeError` where running out of heap could end the process. */
export function parseBounded(json: string): Parsed {
  const usualBytes = Math.max(ALWAYS_PARSED_BYTES, USUAL_GROWTH * json.length);
  const scan = scanJson(json, DEEPEST_PARSED, Math.min(usualBytes, MOST_PARSED_BYTES));
  return { value: parseExact(scan), scan };
}

/** A JSON-RPC message. Only its result's data keeps its digits: the SDK needs plain numbers. */
export function parseRpc(json: string): unknown {
  return withExactData(parseBounded(json));
}

export function withExactData({ value: message, scan }: Parsed): unknown {
  if (scan.inexact.length === 0) return message;
  if (!isObject(message) || !isObject(message.result)) return rounded(message);
  const { structuredContent, ...rest } = message.result;
  const plain = rounded({ ...message, result: rest });
  if (structuredContent !== undefined) plain.result.structuredContent = structuredContent;
  return plain;
}
