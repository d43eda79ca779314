import { isObject, type JsonObject } from "@internal/helpers";
import { clip } from "../core/text.ts";

const MAX_DEPTH = 6;
// A longer list is judged by this many of its items, evenly spread.
const MAX_ITEMS = 2000;
// An object with more keys than this is taken for a map from ids to values.
const MAX_FIELDS = 60;
const MAX_CHOICES = 6;
const MAX_CHOICE_LENGTH = 24;
const MIN_USES_OF_A_CHOICE = 5;
const MAX_KEY_BYTES = 60;
const MAX_PART_BYTES = 1200;

const manyKeys = new WeakMap<object, string[]>();

/** `Object.keys`, remembered where they are many: to list a million takes as long as to parse them. */
export function keysOf(object: object): string[] {
  const keys = manyKeys.get(object) ?? Object.keys(object);
  if (keys.length > MAX_ITEMS) manyKeys.set(object, keys);
  return keys;
}

function valuesOf(object: JsonObject): unknown[] {
  return keysOf(object).map((key) => object[key]);
}

/** The JSON of `{ shape, sample }`, in about `maxBytes` at most. */
export function outlineOfData(data: unknown, maxBytes: number): string {
  const room = Math.min(MAX_PART_BYTES, Math.floor(maxBytes / 3));
  const sample = sampleOf(data, (value) => Buffer.byteLength(JSON.stringify(value)) <= room);
  return JSON.stringify({ shape: shapeOf(data, room), sample });
}

/** The length of the list that the data is, or of the only list among its members. */
export function listLengthIn(data: unknown): number | undefined {
  const lists = (isObject(data) ? valuesOf(data) : [data]).filter(Array.isArray);
  return lists.length === 1 ? lists[0]?.length : undefined;
}

/**
 * The type of some data, with the length of each list, in as much depth as fits.
 *
 * @example shapeOf({ rows: [{ id: 1 }, { id: 2 }] }, 200) // "{ rows: { id: number }[2] }"
 */
function shapeOf(data: unknown, maxBytes: number): string {
  let shape = "";
  for (let depth = 1; depth <= MAX_DEPTH; depth += 1) {
    const deeper = describe([data], depth, true);
    if (deeper === shape || (shape && Buffer.byteLength(deeper) > maxBytes)) break;
    shape = deeper;
  }
  return clip(shape, maxBytes);
}

/** One type for all the values that stand in one place. `isAll` is false once some were skipped. */
function describe(values: readonly unknown[], depth: number, isAll: boolean): string {
  const kinds = Map.groupBy(values, kindOf);
  return [...kinds]
    .map(([kind, alike]) => {
      if (kind === "string") return describeStrings(alike as string[], isAll);
      if (kind === "array") return describeLists(alike as unknown[][], depth, isAll);
      if (kind === "object" && depth > 0)
        return describeObjects(alike as JsonObject[], depth, isAll);
      return kind;
    })
    .join(" | ");
}

function kindOf(value: unknown): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "array";
  return JSON.isRawJSON(value) ? "number" : typeof value;
}

/** A field with few values, such as a status, is what a filter will ask about. */
function describeStrings(values: readonly string[], isAll: boolean): string {
  const choices = [...new Set(values)];
  const isChoice =
    isAll &&
    choices.length <= Math.min(MAX_CHOICES, values.length / MIN_USES_OF_A_CHOICE) &&
    choices.every((choice) => choice.length <= MAX_CHOICE_LENGTH && /^[\w .-]*$/.test(choice));
  return isChoice ? choices.map((choice) => `'${choice}'`).join(" | ") : "string";
}

function describeLists(lists: readonly unknown[][], depth: number, isAll: boolean): string {
  const lengths = lists.map((list) => list.length);
  const [least, most] = [Math.min(...lengths), Math.max(...lengths)];
  const count = `[${least === most ? most : `${least}..${most}`}]`;
  if (most === 0) return "[]";
  if (depth === 0) return `unknown${count}`;
  const type = describeMembers(lists, depth, isAll);
  return / \| /.test(type.replace(/\{.*\}/s, "")) ? `(${type})${count}` : `${type}${count}`;
}

function describeObjects(objects: readonly JsonObject[], depth: number, isAll: boolean): string {
  const fields = new Map<string, unknown[]>();
  for (const object of objects) {
    for (const key of keysOf(object)) {
      if (fields.size === MAX_FIELDS && !fields.has(key)) {
        const maps = objects.map(valuesOf);
        const size = maps[0]?.length;
        const count = maps.length === 1 ? ` /* ${size} keys */` : "";
        const type = describeMembers(maps, depth, isAll);
        return `Record<string, ${type}>${count}`;
      }
      const values = fields.get(key) ?? [];
      fields.set(key, values);
      values.push(object[key]);
    }
  }
  const described = [...fields].map(([key, values]) => {
    const name = /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
    const optional = values.length < objects.length ? "?" : "";
    return `${clip(name, MAX_KEY_BYTES)}${optional}: ${describe(values, depth - 1, isAll)}`;
  });
  return described.length === 0 ? "{}" : `{ ${described.join("; ")} }`;
}

function describeMembers(lists: readonly unknown[][], depth: number, isAll: boolean): string {
  const total = lists.reduce((sum, { length }) => sum + length, 0);
  const stride = Math.ceil(total / MAX_ITEMS);
  let seen = 0;
  const members = lists.flatMap((list) => list.filter(() => seen++ % stride === 0));
  return describe(members, depth - 1, isAll && stride === 1);
}

/**
 * The data with only the first item of each list and the start of each long text. It is
 * `undefined` if even the outermost level does not fit.
 *
 * @example sampleOf({ rows: [1, 2, 3] }, (sample) => true) // { rows: [1] }
 */
function sampleOf(data: unknown, fits: (sample: unknown) => boolean): unknown {
  const attempts = [
    { depth: MAX_DEPTH, fields: 30, textBytes: 80 },
    { depth: 4, fields: 12, textBytes: 40 },
    { depth: 3, fields: 4, textBytes: 24 },
    { depth: 2, fields: 2, textBytes: 24 },
  ];
  return attempts
    .values()
    .map(({ depth, fields, textBytes }) => {
      const cut = (value: unknown, left: number): unknown => {
        if (typeof value === "string") return clip(value, textBytes);
        if (JSON.isRawJSON(value)) return value;
        if (typeof value !== "object" || value === null) return value;
        if (left === 0) return "…";
        if (!isObject(value)) return (value as unknown[]).slice(0, 1).map((v) => cut(v, left - 1));
        const keys = keysOf(value).slice(0, fields);
        return Object.fromEntries(keys.map((key) => [key, cut(value[key], left - 1)]));
      };
      return cut(data, depth);
    })
    .find(fits);
}
