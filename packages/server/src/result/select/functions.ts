import { type JsonObject, parseExactJson } from "@internal/helpers";
import type { Allowance } from "./allowance.ts";
import { isEqual, order, typeOf } from "./compare.ts";
import { absolute, calculate, isNumeric, parseNumber, round, sum } from "./numbers.ts";
import { codePoints, STRING_FUNCTIONS } from "./string-functions.ts";

type KeyOf = (item: unknown) => unknown;
type Run = (args: never, allowance: Allowance) => unknown;

interface Signature {
  readonly parameters: string;
  readonly least: number;
  readonly most: number;
  /** The types that each parameter takes. */
  readonly types: readonly (readonly string[])[];
  readonly run: Run;
}

/** Each function's parameters, where "?" may be left out and "..." repeats, and its code. */
const FUNCTIONS: Record<string, readonly [parameters: string, run: Run]> = {
  ...STRING_FUNCTIONS,
  abs: ["number", ([number]: [never]) => absolute(number)],
  ceil: ["number", ([number]: [never]) => round(number, "ceiling")],
  floor: ["number", ([number]: [never]) => round(number, "floor")],
  sum: ["number[]", ([terms]: [never[]]) => sum(terms)],
  avg: [
    "number[]",
    ([terms]: [never[]]) => (terms.length ? calculate("Divide", sum(terms), terms.length) : null),
  ],

  sort: ["array", (args) => sorted(args)],
  sort_by: ["array, expression", (args) => sorted(args)],
  min: ["array", (args) => sorted(args)[0] ?? null],
  min_by: ["array, expression", (args) => sorted(args)[0] ?? null],
  max: ["array", (args) => sorted(args, -1)[0] ?? null],
  max_by: ["array, expression", (args) => sorted(args, -1)[0] ?? null],
  map: ["expression, array", ([each, items]: [KeyOf, unknown[]]) => items.map((one) => each(one))],
  group_by: ["array, expression", groupBy],
  zip: ["array...", zip],
  contains: ["array|string, any", contains],
  length: ["array|object|string", length],
  reverse: [
    "array|string",
    ([value]: [string | unknown[]]) =>
      typeof value === "string" ? codePoints(value).reverse().join("") : value.toReversed(),
  ],

  keys: ["object", ([object]: [JsonObject]) => Object.keys(object)],
  values: ["object", ([object]: [JsonObject]) => Object.values(object)],
  items: ["object", ([object]: [JsonObject], allowance) => Object.entries(allowance.made(object))],
  from_items: ["array[]", fromItems],
  merge: [
    "object...",
    (all: JsonObject[], allowance) =>
      Object.fromEntries(all.flatMap((one) => Object.entries(allowance.made(one)))),
  ],

  type: ["any", ([value]: [unknown]) => typeOf(value)],
  not_null: ["any...", (values: unknown[]) => values.find((value) => value !== null) ?? null],
  to_array: ["any", ([value]: [unknown]) => (Array.isArray(value) ? value : [value])],
  to_number: [
    "any",
    ([value]: [unknown]) =>
      isNumeric(value) ? value : typeof value === "string" ? parseNumber(value) : null,
  ],
  to_string: [
    "any",
    ([value]: [unknown], allowance) => (typeof value === "string" ? value : allowance.json(value)),
  ],
  from_json: ["string", fromJson],
};

const SIGNATURES = new Map<string, Signature>(
  Object.entries(FUNCTIONS).map(([name, [parameters, run]]) => {
    const all = parameters.split(", ");
    const least = all.filter((parameter) => !parameter.endsWith("?")).length;
    const most = parameters.endsWith("...") ? Number.POSITIVE_INFINITY : all.length;
    const types = all.map((parameter) => parameter.replace(/[?.]+$/, "").split("|"));
    return [name, { parameters, least, most, types, run }];
  }),
);

/** Throws unless some arguments of this number could suit the function. */
export function checkCall(name: string, count: number): void {
  const { parameters, least, most } = signatureOf(name);
  if (count < least || count > most) {
    throw new Error(`${name} takes (${parameters}), and got ${count} argument(s)`);
  }
}

function signatureOf(name: string): Signature {
  const signature = SIGNATURES.get(name);
  if (!signature) throw new Error(`Unknown function: ${name}()`);
  return signature;
}

/** The functions of JMESPath's community edition, and `from_json`. `checkCall` comes first. */
export function callFunction(name: string, args: unknown[], allowance: Allowance): unknown {
  const { parameters, types, run } = signatureOf(name);
  const fits = (arg: unknown, index: number) =>
    (types[index] ?? types.at(-1))?.some((type) => isOfType(arg, type));
  if (!args.every(fits)) {
    throw new Error(`${name} takes (${parameters}), and got (${args.map(describe).join(", ")}).`);
  }
  return run(args as never, allowance);
}

function isOfType(value: unknown, type: string): boolean {
  if (!type.endsWith("[]")) return type === "any" || typeOf(value) === type;
  const itemType = type.slice(0, -2);
  return Array.isArray(value) && value.every((item) => typeOf(item) === itemType);
}

function describe(value: unknown): string {
  const itemTypes = Array.isArray(value) ? [...new Set(value.map(typeOf))] : [];
  return itemTypes.length > 0 ? `array of ${itemTypes.join(" and ")}` : typeOf(value);
}

function sorted([items, by]: [unknown[], KeyOf?], sign = 1): unknown[] {
  const keyed = items.map((item) => ({ item, key: by ? by(item) : item }));
  const keys = keyed.map(({ key }) => key);
  if (!isOfType(keys, "number[]") && !isOfType(keys, "string[]")) {
    throw new Error("Only numbers, or only strings, can be ordered. Filter out the rest first.");
  }
  return keyed.sort((a, b) => sign * (order(a.key, b.key) ?? 0)).map(({ item }) => item);
}

function groupBy([items, by]: [unknown[], KeyOf], allowance: Allowance): JsonObject {
  allowance.made(items);
  return Object.groupBy(items, (item) => {
    const key = by(item);
    if (typeof key === "string") return key;
    throw new Error(`group_by needs a string for each key, and got ${typeOf(key)}. Use to_string.`);
  });
}

function zip(lists: unknown[][], allowance: Allowance): unknown[][] {
  const shortest = Math.min(...lists.map((list) => list.length));
  allowance.items(shortest * (lists.length + 1));
  return Array.from({ length: shortest }, (_, index) => lists.map((list) => list[index]));
}

function contains([whole, part]: [string | unknown[], unknown]): boolean {
  if (Array.isArray(whole)) return whole.some((item) => isEqual(item, part));
  return typeof part === "string" && whole.includes(part);
}

function length([value]: [string | unknown[] | JsonObject]): number {
  if (typeof value === "string") return value.replace(/[^\0-\uffff]/gu, " ").length;
  return (Array.isArray(value) ? value : Object.keys(value)).length;
}

function fromItems([pairs]: [unknown[][]]): JsonObject {
  if (pairs.every((pair) => pair.length === 2 && typeof pair[0] === "string")) {
    return Object.fromEntries(pairs);
  }
  throw new Error("from_items takes pairs of a string and a value.");
}

function fromJson([text]: [string], allowance: Allowance): unknown {
  allowance.items(text.length / 2);
  const value = parseExactJson(text);
  if (value === undefined) throw new Error("from_json got a string that is not JSON.");
  return value;
}
