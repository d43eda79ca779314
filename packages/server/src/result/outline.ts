import { parseExact } from "../core/json.ts";
import { JsonText } from "./json-text.ts";
import { runJob } from "./thread.ts";

/** Of data, its shape and a sample. Of other text, its number of lines. */
export type Outline =
  { readonly shape: string; readonly sample?: unknown } | { readonly lines: number };

/**
 * What a model needs to know of a large result in order to ask for a part of it, in about
 * `maxBytes` at most. `data` is the result's structured content, which may have been outlined already.
 *
 * @example await outlineOf("[1,2,3]", 2000) // { shape: "number[3]", sample: [1] }
 */
export async function outlineOf(text: string, maxBytes: number, data?: unknown): Promise<Outline> {
  const known = data instanceof JsonText && data.text === text ? data.outline : undefined;
  const fits = known !== undefined && Buffer.byteLength(known) <= maxBytes;
  const json = fits ? known : await runJob("outlineJson", { text, maxBytes }, text.length);
  return parseExact(json) as Outline;
}
