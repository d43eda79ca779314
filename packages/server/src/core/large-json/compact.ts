import { PART_LENGTH } from "./divide.ts";
import { endOfString, QUOTE, SPACE } from "./tokens.ts";

const NEEDLESS_ESCAPE = /\\[u/]/;

/** Valid JSON with no spacing, and with `é` for `\u00e9`. Numbers stay as they were written. */
export function* compact(json: string, hasSpacing: boolean): Generator<void, string> {
  const hasEscapes = json.includes("\\u") || json.includes("\\/");
  if (!hasSpacing && !hasEscapes) return json;
  let done = "";
  for (let at = 0; at < json.length; yield) {
    const pieces: string[] = [];
    let from = at;
    for (const until = Math.min(at + PART_LENGTH, json.length); at < until; at += 1) {
      const char = json.charCodeAt(at);
      if (char <= SPACE) {
        if (at > from) pieces.push(json.slice(from, at));
        from = at + 1;
      } else if (char === QUOTE) {
        const start = at;
        at = endOfString(json, at);
        const string = hasEscapes ? json.slice(start, at + 1) : "";
        if (!NEEDLESS_ESCAPE.test(string)) continue;
        pieces.push(json.slice(from, start), JSON.stringify(JSON.parse(string)));
        from = at + 1;
      }
    }
    done += pieces.join("") + json.slice(from, at);
  }
  return done;
}
