import { parseExact } from "../core/json.ts";
import { JsonText } from "./json-text.ts";
import { runJob } from "./thread.ts";

/** Of data, its shape and a sample. Of other text, its number of lines. */
export type Outline =
  { readonly shape: string; readonly sample?: unknown } | { readonly lines: number };

/**
 * What a model needs to know of a large result in order to ask for a part of it, in about
 * `maxBytes` at most.
 *
 * @example await outlineOf("[1,2,3]", 2000) // { shape: "number[3]", sample: [1] }
 */
export async function outlineOf(whole: string | JsonText, maxBytes: number): Promise<Outline> {
  const known = whole instanceof JsonText && whole.facts.outline;
  if (known && Buffer.byteLength(known) <= maxBytes) return parseExact(known) as Outline;
  const text = String(whole);
  return parseExact(await runJob("outlineJson", { text, maxBytes }, text.length)) as Outline;
}
