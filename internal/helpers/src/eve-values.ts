import { isObject } from "./json.ts";
import { quoteLongNumbers } from "./long-numbers.ts";
import { findValues } from "./replace-values.ts";

/**
 * A result's data in a form that eve keeps whole. It rounds long numbers, so they are quoted. It
 * ends the turn on a key called `__proto__`, so data that has one is given as its JSON text.
 *
 * @example dataForEve(JSON.parse('{"__proto__":1}')) // '{"__proto__":1}'
 */
export function dataForEve(data: unknown, reader: "model" | "code" = "model"): unknown {
  const odd = findValues(data, (part) => isObject(part) && Object.hasOwn(part, "__proto__"));
  const quoted = quoteLongNumbers(data, reader);
  return odd.length > 0 ? JSON.stringify(quoted) : quoted;
}

/** In a call's `_meta`: the host can show its model a shorter text in place of the result. */
export const WANTS_COMPACT = "toolpool/compact";
/** In a result's `_meta`: that text. */
export const MODEL_TEXT = "toolpool/text";
