import type { JsonObject } from "@internal/helpers";

// A longer sample is of a wide object, and mostly repeats the keys in the shape.
const MAX_SAMPLE_LENGTH = 400;
const MAX_START_LENGTH = 500;

/** An outline for a model, with no long sample, and with fewer of a text's first lines. */
export function shortOutline(outline: JsonObject): string | undefined {
  const { sample, text } = outline;
  if (sample !== undefined && JSON.stringify(sample).length > MAX_SAMPLE_LENGTH) {
    return JSON.stringify({ ...outline, sample: undefined });
  }
  if (typeof text !== "string" || text.length <= MAX_START_LENGTH) return undefined;
  const start = text.slice(0, text.lastIndexOf("\n", MAX_START_LENGTH) + 1);
  if (start.length < MAX_START_LENGTH / 2) return undefined;
  return JSON.stringify({ ...outline, text: start, nextOffset: Buffer.byteLength(start) });
}
