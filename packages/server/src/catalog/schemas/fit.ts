import { isObject, type JsonObject, listOf, resolveRef } from "@internal/helpers";
import { isFileReference } from "../../core/file-argument.ts";
import { parseExact, scanJson } from "../../core/json.ts";
import { type Budget, keyOf, OverBudget, outOfBounds, wrongKind } from "./values.ts";

/**
 * How a value that does not fit may be changed. `safe` reads a string as the JSON that it holds,
 * and drops a `null` that has no place. Approval rules foresee exactly these two, so a read may run
 * with them. `guess` also makes a number a string and one value a list, corrects the case of a
 * choice, and drops text that stands for nothing. It is only ever suggested.
 */
export type Mending = "none" | "safe" | "guess";

export interface Fit<Value = unknown> {
  readonly value: Value;
  /** Only what any service would refuse. */
  readonly problems: readonly string[];
}

const MAX_PROBLEMS = 20;
const MAX_NESTING = 200;
const MAX_PARSED_DEPTH = 64;
const MAY_BE_JSON = /^\s*(?:[-\d[{]|true|false|null)/;
const FAILED_PARSE_STEPS = 100;
const MEANS_NOTHING = /^(?:|null|none|undefined)$/i;

/**
 * Reads a value against a schema of any draft, with nothing to compile. Keywords on which services
 * disagree, such as `format`, `not` and `if`, are left to them. It throws `OverBudget`.
 *
 * @example fit({ properties: { n: { type: "integer" } } }, { n: "42" }, "safe", budget).value // { n: 42 }
 */
export function fit(
  schema: JsonObject,
  args: JsonObject,
  mending: Mending,
  budget: Budget,
): Fit<JsonObject> {
  return new Walk(schema, mending, budget, 0).of(schema, args, "arguments") as Fit<JsonObject>;
}

class Walk {
  readonly #root: JsonObject;
  readonly #mending: Mending;
  readonly #budget: Budget;
  readonly #problems: string[] = [];
  #nesting: number;
  /** The place of an object whose properties are spread over several schemas. */
  #spreadAt: string | undefined;

  constructor(root: JsonObject, mending: Mending, budget: Budget, nesting: number) {
    this.#root = root;
    this.#mending = mending;
    this.#budget = budget;
    this.#nesting = nesting;
  }

  of(schema: unknown, value: unknown, place: string): Fit {
    return { value: this.#visit(schema, value, place), problems: this.#problems };
  }

  /** A trial, whose problems are not yet this walk's. */
  #try(schema: unknown, value: unknown, place: string, mending: Mending): Fit {
    this.#budget.spend(4);
    const trial = new Walk(this.#root, mending, this.#budget, this.#nesting);
    trial.#spreadAt = this.#spreadAt;
    return trial.of(schema, value, place);
  }

  #report(problem: string): void {
    if (this.#problems.length < MAX_PROBLEMS) this.#problems.push(problem);
  }

  #visit(schema: unknown, given: unknown, place: string): unknown {
    this.#budget.spend(1);
    if (schema === false) this.#report(`${place} must be left out`);
    if (!isObject(schema) || (given === null && schema.nullable === true)) return given;
    // An `$id` changes what the references below it mean.
    if (schema !== this.#root && typeof schema.$id === "string") return given;
    if (++this.#nesting > MAX_NESTING) throw new OverBudget();
    const outerSpread = this.#spreadAt;
    if (isSpread(schema)) this.#spreadAt = place;
    // Older drafts ignore whatever stands beside a `$ref`.
    const value =
      typeof schema.$ref === "string"
        ? this.#visit(this.#resolve(schema.$ref), given, place)
        : this.#visitKeywords(schema, given, place);
    this.#nesting -= 1;
    this.#spreadAt = outerSpread;
    return value;
  }

  #resolve(ref: string): unknown {
    this.#budget.spend(2 + ref.length / 16);
    return resolveRef(this.#root, ref);
  }

  #visitKeywords(schema: JsonObject, given: unknown, place: string): unknown {
    const budget = this.#budget;
    if (isFileReference(given)) {
      // It stands for a string, whose text is not known yet.
      if (wrongKind({ type: schema.type }, "", budget)) this.#report(`${place} cannot be a file`);
      return this.#choose(schema.oneOf ?? schema.anyOf, given, place);
    }
    const wrong = wrongKind(schema, given, budget);
    let value = wrong
      ? this.#readingsOf(schema, given).find((v) => !wrongKind(schema, v, budget))
      : given;
    if (wrong && value === undefined) {
      this.#report(`${place} ${wrong}`);
      return given;
    }
    if (Array.isArray(value)) value = this.#visitItems(schema, value, place);
    else if (isObject(value) && !JSON.isRawJSON(value)) {
      value = this.#visitFields(schema, value, place);
    }
    const excess = outOfBounds(schema, value, budget);
    if (excess) this.#report(`${place} ${excess}`);
    for (const part of listOf(schema.allOf)) value = this.#visit(part, value, place);
    // Generators write `oneOf` for choices that overlap, and their services take the first that fits.
    return this.#choose(schema.oneOf, this.#choose(schema.anyOf, value, place), place);
  }

  /** What else a value of the wrong kind may have meant. */
  #readingsOf(schema: JsonObject, given: unknown): unknown[] {
    if (this.#mending === "none" || given === null) return [];
    const parsed = typeof given === "string" ? this.#parse(given) : [];
    if (this.#mending === "safe") return parsed;
    const isNumber = typeof given === "number" || JSON.isRawJSON(given);
    const others = isNumber ? [JSON.stringify(given)] : this.#inOtherCase(schema, given);
    return [...parsed, ...others, [given]];
  }

  #inOtherCase(schema: JsonObject, given: unknown): unknown[] {
    if (typeof given !== "string") return [];
    this.#budget.read(given);
    const lower = given.toLowerCase();
    return [...listOf(schema.enum), true, false].filter((choice) => {
      const key = keyOf(choice, this.#budget).toLowerCase();
      return key === lower || key === `"${lower}"`;
    });
  }

  #parse(text: string): unknown[] {
    if (!MAY_BE_JSON.test(text.slice(0, 100))) return [];
    this.#budget.spend(2 + text.length / 16);
    try {
      const scan = scanJson(text, MAX_PARSED_DEPTH);
      const value = parseExact(scan);
      return scan.wasCut || typeof value === "string" ? [] : [value];
    } catch {
      this.#budget.spend(FAILED_PARSE_STEPS);
      return [];
    }
  }

  #visitItems(schema: JsonObject, list: unknown[], place: string): unknown[] {
    const first = listOf(schema.prefixItems ?? schema.items);
    const rest = Array.isArray(schema.items) ? undefined : schema.items;
    if (first.length === 0 && rest === undefined) return list;
    return list.map((item, at) => this.#visit(first[at] ?? rest, item, `${place}.${at}`));
  }

  #visitFields(schema: JsonObject, given: JsonObject, place: string): JsonObject {
    const properties = isObject(schema.properties) ? schema.properties : {};
    // Generators close each part by itself, though the service takes the properties of them all.
    const isOpen = schema.patternProperties || this.#spreadAt === place;
    const others = isOpen ? undefined : schema.additionalProperties;
    const required = listOf(schema.required);
    const names = Object.keys(given);
    this.#budget.spend(names.length + required.length);
    const fields: [string, unknown][] = [];
    for (const name of names) {
      this.#budget.read(name);
      const isKnown = Object.hasOwn(properties, name);
      const field = isKnown ? properties[name] : others;
      const at = `${place}.${name}`;
      const mayDrop = this.#mending !== "none" && this.#meansNothing(given[name]);
      if (mayDrop && this.#try(field, given[name], at, "none").problems.length > 0) continue;
      if (isKnown || others !== false) fields.push([name, this.#visit(field, given[name], at)]);
      else this.#report(`${place} has no property "${name}"`);
    }
    const value = this.#mending === "none" ? given : Object.fromEntries(fields);
    for (const name of required) {
      if (typeof name !== "string" || Object.hasOwn(value, name)) continue;
      // An argument that a framework supplies is taken out of `properties`, and often not of `required`.
      const isHidden =
        schema === this.#root && schema.properties && !isOpen && !(name in properties);
      if (!isHidden && !this.#isFilledIn(properties[name])) {
        this.#report(`${place} must have required property '${name}'`);
      }
    }
    return value;
  }

  #meansNothing(value: unknown): boolean {
    if (value === null) return true;
    return this.#mending === "guess" && typeof value === "string" && MEANS_NOTHING.test(value);
  }

  /** Generators call a property required when the service supplies it, or takes it to be null. */
  #isFilledIn(field: unknown): boolean {
    if (!isObject(field)) return false;
    const target = typeof field.$ref === "string" ? this.#resolve(field.$ref) : undefined;
    const forms = [field, target, ...listOf(field.anyOf), ...listOf(field.oneOf)].filter(isObject);
    return forms.some((form) => {
      const types = [form.type].flat();
      this.#budget.spend(types.length);
      return "default" in form || form.readOnly || form.nullable || types.includes("null");
    });
  }

  #choose(keyword: unknown, given: unknown, place: string): unknown {
    const choices = listOf(keyword);
    if (choices.length === 0) return given;
    const misses: Fit[] = [];
    for (const choice of choices) {
      const trial = this.#try(choice, given, place, "none");
      if (trial.problems.length === 0) return given;
      misses.push(trial);
    }
    const mended = (this.#mending === "none" ? [] : choices)
      .map((choice) => this.#try(choice, given, place, this.#mending))
      .filter(({ problems }) => problems.length === 0)
      .map(({ value }) => value);
    if (new Set(mended.map((value) => keyOf(value, this.#budget))).size === 1) return mended[0];
    this.#report(`${place} must fit one of its choices`);
    for (const { problems } of misses) if (problems[0]) this.#report(problems[0]);
    return given;
  }
}

function isSpread({ properties, allOf, anyOf, oneOf }: JsonObject): boolean {
  if (!allOf && !anyOf && !oneOf) return false;
  return properties !== undefined || listOf(allOf).length > 1;
}
