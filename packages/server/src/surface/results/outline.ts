import { parseExact } from "../../core/exact-numbers.ts";
import { scanJson } from "../../core/scan-json.ts";
import { dataIn } from "./result-data.ts";
import { wrapsText } from "./result-text.ts";
import { sampleOf, shapeOf } from "./shape.ts";

/** Of data, its shape and a sample. Of other text, its number of lines. */
export type Outline =
  { readonly shape: string; readonly sample?: unknown } | { readonly lines: number };

const MAX_PART_BYTES = 1200;
// Far deeper than an outline looks.
const DEEPEST_PARSED = 64;

/**
 * What a model needs to know of a large result in order to ask for a part of it, in about
 * `maxBytes` at most.
 *
 * @example outlineOf("[1,2,3]", 2000) // { shape: "number[3]", sample: [1] }
 */
export function outlineOf(text: string, maxBytes: number, structured?: unknown): Outline {
  // A result's own data says the same as its text, and is parsed already.
  const isParsed =
    structured !== undefined && /^\s*[[{]/.test(text) && !wrapsText(structured, text);
  const data = isParsed
    ? structured
    : dataIn(text, (json) => parseExact(scanJson(json, DEEPEST_PARSED)));
  if (typeof data === "string") return { lines: countLines(text) };
  const room = Math.min(MAX_PART_BYTES, Math.floor(maxBytes / 3));
  const sample = sampleOf(data, (value) => Buffer.byteLength(JSON.stringify(value)) <= room);
  return { shape: shapeOf(data, room), ...(sample !== undefined && { sample }) };
}

function countLines(text: string): number {
  let lines = text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines += 1;
  return lines;
}
