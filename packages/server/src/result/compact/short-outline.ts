import type { JsonObject } from "@internal/helpers";

// A longer sample is of a wide object, and mostly repeats the keys in the shape.
const MAX_SAMPLE_LENGTH = 400;
// Enough for a heading and a few lines, which show what to `find`.
const START_LENGTH = 200;

/** An outline for a model, with no long sample, and with fewer of a text's first lines. */
export function shortOutline(outline: JsonObject): string | undefined {
  const { sample, text } = outline;
  if (sample !== undefined && JSON.stringify(sample).length > MAX_SAMPLE_LENGTH) {
    return JSON.stringify({ ...outline, sample: undefined });
  }
  const start = String(text).slice(0, String(text).indexOf("\n", START_LENGTH) + 1);
  if (start === "") return undefined;
  return JSON.stringify({ ...outline, text: start, nextOffset: Buffer.byteLength(start) });
}
