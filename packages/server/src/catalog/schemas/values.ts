import { isObject, type JsonObject, listOf } from "@internal/helpers";
import { LRUCache } from "lru-cache";
import { RE2JS } from "re2js";
import { clip } from "../../core/text.ts";

/** Thrown when a check has done all the work that it may. */
export class OverBudget extends Error {}

// Some 20 ms at worst. It is counted rather than timed, so that a busy machine changes no answer.
const MAX_STEPS = 50_000;
const CHARACTERS_A_STEP = 64;

/** The work left for checking one call. A service chooses the schema, and a caller the arguments. */
export class Budget {
  #left: number;

  constructor(steps = MAX_STEPS) {
    this.#left = steps;
  }

  spend(steps: number): void {
    this.#left -= steps;
    if (this.#left < 0) throw new OverBudget();
  }

  read(text: string): void {
    this.spend(text.length / CHARACTERS_A_STEP);
  }
}

const TYPES: unknown[] = ["string", "number", "integer", "boolean", "object", "array", "null"];
const MAX_SHOWN_CHOICES = 24;
const MAX_SHOWN_BYTES = 80;
// As doubles, 19.99 / 0.01 is 1998.9999999999998.
const ROUNDING = 1e-9;

/** Why a value is not of the schema's `type`, `enum` or `const`, if it is not. */
export function wrongKind(schema: JsonObject, value: unknown, budget: Budget): string | undefined {
  const types = Array.isArray(schema.type) ? schema.type : [schema.type];
  budget.spend(types.length - 1);
  if (types.length > 0 && !types.some((type) => mayBe(type, value))) {
    budget.spend(listOf(schema.enum).length / 16);
    if (listOf(schema.enum).includes(value)) return undefined;
    return `must be ${types.slice(0, TYPES.length).join(" or ")}`;
  }
  const choices = "const" in schema ? [schema.const] : listOf(schema.enum);
  if (choices.length === 0) return undefined;
  budget.spend(choices.length / 16);
  if (choices.includes(value)) return undefined;
  // Generators add "null" to the type and not to the enum, and put a list's choices on the list.
  const valueType = types.find((type) => mayBe(type, value));
  if (!choices.some((choice) => mayBe(valueType, choice))) return undefined;
  if (typeof value === "object") {
    const key = keyOf(value, budget);
    if (choices.some((choice) => keyOf(choice, budget) === key)) return undefined;
  }
  const shown = choices.slice(0, MAX_SHOWN_CHOICES).map((choice) => keyOf(choice, budget));
  const list = shown.map((choice) => clip(choice, MAX_SHOWN_BYTES)).join();
  return `must be one of [${list}${choices.length > shown.length ? ",…" : ""}]`;
}

/** Why a number, string or list is outside the schema's bounds, if it is. */
export function outOfBounds(
  schema: JsonObject,
  value: unknown,
  budget: Budget,
): string | undefined {
  if (typeof value === "number") return numberProblem(schema, value);
  if (typeof value === "string") return textProblem(schema, value, budget);
  return Array.isArray(value) ? listProblem(schema, value, budget) : undefined;
}

/** A type that JSON Schema does not have, such as "int", may stand for anything. */
function mayBe(type: unknown, value: unknown): boolean {
  if (!TYPES.includes(type)) return true;
  if (JSON.isRawJSON(value)) return type === "number" || type === "integer";
  if (type === "integer") return Number.isInteger(value);
  return type === (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
}

/** `NaN` unless it is a number, so that no comparison holds: draft 4 has `exclusiveMinimum: true`. */
function bound(keyword: unknown): number {
  return typeof keyword === "number" ? keyword : Number.NaN;
}

function numberProblem(schema: JsonObject, value: number): string | undefined {
  const { minimum, maximum, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  if (value < bound(minimum)) return `must be >= ${bound(minimum)}`;
  if (value > bound(maximum)) return `must be <= ${bound(maximum)}`;
  if (value <= bound(exclusiveMinimum)) return `must be > ${bound(exclusiveMinimum)}`;
  if (value >= bound(exclusiveMaximum)) return `must be < ${bound(exclusiveMaximum)}`;
  const times = value / bound(multipleOf);
  const isOff = Math.abs(times - Math.round(times)) > ROUNDING * Math.max(1, Math.abs(times));
  return isOff ? `must be a multiple of ${bound(multipleOf)}` : undefined;
}

function textProblem(schema: JsonObject, text: string, budget: Budget): string | undefined {
  const [least, most] = [bound(schema.minLength), bound(schema.maxLength)];
  if (text.length < least) return `must have at least ${least} characters`;
  if (text.length > most) {
    // An emoji is two characters to JavaScript, and one to most languages.
    budget.spend(Math.min(text.length, 2 * most + 1) / 8);
    if (text.length > 2 * most || Array.from(text).length > most) {
      return `must have at most ${most} characters`;
    }
  }
  const { pattern } = schema;
  const breaks = typeof pattern === "string" && surelyBreaks(pattern, text, budget);
  return breaks ? `must match the pattern ${pattern}` : undefined;
}

function listProblem(schema: JsonObject, list: unknown[], budget: Budget): string | undefined {
  const [least, most] = [bound(schema.minItems), bound(schema.maxItems)];
  if (list.length < least) return `must have at least ${least} items`;
  if (list.length > most) return `must have at most ${most} items`;
  if (schema.uniqueItems !== true) return undefined;
  // Long numbers that differ may round to one double.
  const keys = list.map((item) => keyOf(item, budget, true));
  return new Set(keys).size < list.length ? "must not have duplicate items" : undefined;
}

/** Text that is the same for equal values. Unlike `sortedJson`, it stops when the budget does. */
export function keyOf(value: unknown, budget: Budget, isExact = false): string {
  budget.spend(2);
  let key: string;
  if (JSON.isRawJSON(value)) key = isExact ? value.rawJSON : String(Number(value.rawJSON));
  else if (Array.isArray(value))
    key = `[${value.map((item) => keyOf(item, budget, isExact)).join()}]`;
  else if (isObject(value)) {
    const field = (name: string) =>
      `${JSON.stringify(name)}:${keyOf(value[name], budget, isExact)}`;
    key = `{${Object.keys(value).map(field).toSorted().join()}}`;
  } else key = String(JSON.stringify(value));
  budget.read(key);
  return key;
}

const MAX_PATTERN_LENGTH = 500;
const MAX_STATES = 2000;
const COMPILE_STEPS_A_STATE = 10;
const STATES_A_STEP = 4;
// Languages disagree on what \w, \s, \b, "." and "$" make of any other character.
const PRINTABLE_ASCII = /^[ -~]*$/;
// They also disagree on these: /delimiters/, flags, classes in classes, [], [^], {,3} and most escapes.
const DIALECT = /^\/|\(\?[^:]|&&|\[[^\]]*\[|\[\^?\]|\{,|\\[^AzZdDwWsSbBnrt!-&(-;=?@[-_{-~]/;

const compiled = new LRUCache<string, { regex?: RE2JS }>({ max: 200 });

/**
 * Whether text breaks a pattern in whatever language the service is written. RE2 takes linear time,
 * so no pattern can stall the server, and what it cannot read is left to the service.
 *
 * @example surelyBreaks("\\A[a-z]+\\Z", "abc", budget) // false
 */
function surelyBreaks(pattern: string, text: string, budget: Budget): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH) return false;
  budget.spend(pattern.length / 8);
  budget.read(text);
  const states = statesIn(pattern);
  if (states > MAX_STATES || !PRINTABLE_ASCII.test(text)) return false;
  let known = compiled.get(pattern);
  if (!known) {
    budget.spend(states * COMPILE_STEPS_A_STATE);
    known = { regex: compile(pattern) };
    compiled.set(pattern, known);
  }
  if (!known.regex) return false;
  budget.spend((states * text.length) / STATES_A_STEP);
  return !known.regex.matcher(text).find();
}

function compile(pattern: string): RE2JS | undefined {
  if (DIALECT.test(pattern)) return undefined;
  try {
    // In text with no line break, \Z and \z are the same.
    return RE2JS.compile(pattern.replace(/\\./g, (pair) => (pair === "\\Z" ? "\\z" : pair)));
  } catch {
    return undefined;
  }
}

/** At most how large the pattern is once its counts, such as {2,64}, are written out. */
function statesIn(pattern: string): number {
  let states = pattern.length;
  for (const [, group, least, most] of pattern.matchAll(/(\))?\{(\d+),?(\d*)\}/g)) {
    const count = Math.max(1, Number(most || least));
    states = group ? states * count : states + count;
  }
  return states;
}
