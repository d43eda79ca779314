import { parseExact } from "../exact-numbers.ts";
import type { Container, Part } from "./divide.ts";

// An object with no more keys than this has fields, which an outline names one by one.
const ALWAYS_KEPT = 64;
const ORDINARY = { enumerable: true, writable: true, configurable: true };

const fullSizes = new WeakMap<object, number>();

/** How many members a list or an object had, if `build` left some of them out. */
export function fullSizeOf(container: object): number | undefined {
  return fullSizes.get(container);
}

/**
 * Parses a container part by part. If it has over `most` members, only enough parts for about that
 * many are parsed, evenly spread. Its large members share that number in turn.
 */
export function* build(json: string, container: Container, most: number): Generator<void, object> {
  const { isList, size, parts } = container;
  const stride = size > Math.max(most, ALWAYS_KEPT) ? Math.ceil(size / most) : 1;
  const chosen = parts.filter((_part, index) => index % stride === 0);
  const share = Math.ceil(most / Math.max(1, chosen.filter(({ large }) => large).length));
  const built: object = isList ? [] : {};
  for (const part of chosen) {
    const members = parseExact(textOf(json, part, isList)) as object;
    const large = part.large && (yield* build(json, part.large, share));
    if (Array.isArray(built)) built.push(...(large ? [large] : (members as unknown[])));
    else {
      for (const [key, value] of Object.entries(members)) {
        // Not an assignment, since the key may be `__proto__`.
        Object.defineProperty(built, key, { value: large ?? value, ...ORDINARY });
      }
    }
    yield;
  }
  if (chosen.length < parts.length) fullSizes.set(built, size);
  return built;
}

/** A part as JSON of its own, with an empty list in place of a large value. */
function textOf(json: string, { start, end, large }: Part, isList: boolean): string {
  const text = large
    ? `${json.slice(start, large.start)}[]${json.slice(large.end + 1, end)}`
    : json.slice(start, end);
  return isList ? `[${text}]` : `{${text}}`;
}
