import { isObject, type JsonObject } from "@internal/helpers";

export function withoutNulls(object: JsonObject): JsonObject {
  if (!Object.values(object).includes(null)) return { ...object };
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

/** Recursion stops at `levels`, so no value can overflow the stack here. */
export function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => nestsDeeperThan(child, levels - 1));
}

/**
 * JSON text with `null` for whatever nests deeper than `levels`. Parsed, a run of brackets would
 * take thirty times its size in memory, and overflow the stack of whatever walked it.
 */
export function cutDeeperThan(json: string, levels: number): string {
  if (json.length <= levels) return json;
  let kept = "";
  let from = 0;
  let depth = 0;
  for (let at = 0; at < json.length; at += 1) {
    const char = json[at];
    if (char === '"') at = endOfString(json, at);
    else if (char === "[" || char === "{") {
      if (depth++ === levels) kept += `${json.slice(from, at)}null`;
    } else if ((char === "]" || char === "}") && --depth === levels) from = at + 1;
  }
  return depth > levels ? kept : kept + json.slice(from);
}

function endOfString(json: string, start: number): number {
  for (let end = json.indexOf('"', start + 1); end >= 0; end = json.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (json[end - backslashes - 1] === "\\") backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
  return json.length;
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
