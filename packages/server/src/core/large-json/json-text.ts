import { randomUUID } from "node:crypto";
import { parseExact } from "../exact-numbers.ts";

const MARK = randomUUID();
/** While `jsonPieces` runs, the texts that it has met. */
let met: string[] | undefined;

/**
 * A large result's `structuredContent`, checked but kept as text. Most such data is only stored or
 * passed on, and as objects it would take several times the memory and the time.
 */
export class JsonText {
  /** Compact, valid JSON of a list or an object. */
  readonly text: string;
  readonly depth: number;
  /** The data with only a sample of each long list or map. */
  readonly sketch: object;

  constructor(text: string, depth: number, sketch: object) {
    this.text = text;
    this.depth = depth;
    this.sketch = sketch;
  }

  /** `JSON.stringify` is right too, only slow. */
  toJSON(): unknown {
    if (!met) return parseExact(this.text);
    met.push(this.text);
    return MARK;
  }
}

/** `JSON.stringify`, which writes a `JsonText` without parsing it. */
export function stringify(value: unknown): string {
  return jsonPieces(value).reduce((whole, piece) => whole + piece);
}

/** `stringify` in pieces, for code that can do without joining them, which copies large text. */
export function jsonPieces(value: unknown): string[] {
  const texts: string[] = [];
  met = texts;
  try {
    const json = JSON.stringify(value);
    if (texts.length === 0) return [json];
    return json.split(`"${MARK}"`).flatMap((around, index) => [around, texts[index] ?? ""]);
  } finally {
    met = undefined;
  }
}

/** Enough of some data to tell its kind and its shape. */
export function sketchOf(data: unknown): unknown {
  return data instanceof JsonText ? data.sketch : data;
}
