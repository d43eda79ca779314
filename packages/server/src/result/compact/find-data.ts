import { isLongNumber, parseJson } from "@internal/helpers";
import { isFields, type Value, type Values } from "./values.ts";

/** A stretch of text that is one list or object, or several objects in a row. */
export interface Span {
  readonly start: number;
  end: number;
  readonly values: Value[];
}

const MAX_DEPTH = 64;
const OPENING = /[[{]/g;
const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'/y;
// The last kind is how Python prints a date or a decimal, such as `Decimal('1.50')`.
const OTHER_SCALAR =
  /-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|null|true|false|None|True|False|(?:datetime\.[a-z]+|Decimal|UUID|ObjectId|Timestamp)\((?:[^()\n]|\([^()\n]{0,80}\)){0,160}\)/y;
const BARE_KEY = /^["'][\p{L}_$][\p{L}\p{N}_$]*["']$/u;

/**
 * The lists and objects in a text, written as JSON or as Python prints them. Of one that is cut
 * off, as on a page of a large result, it finds the whole ones inside. It reads the text once.
 *
 * @example findData('Found: [{"id": 1}]', new Values()) // one span, from 7 to 18
 */
export function findData(text: string, values: Values): Span[] {
  const joined: Span[] = [];
  for (const span of new Reader(text, values).readAll()) {
    const last = joined.at(-1);
    const isNextRow =
      last !== undefined &&
      isFields(last.values[0]) &&
      isFields(span.values[0]) &&
      /^[\s,]*$/.test(text.slice(last.end, span.start));
    if (isNextRow) {
      last.values.push(...span.values);
      last.end = span.end;
    } else joined.push(span);
  }
  return joined;
}

/** Each method gives `undefined` where the text stops being data. */
class Reader {
  readonly #text: string;
  readonly #values: Values;
  readonly #spans: Span[] = [];
  #at = 0;

  constructor(text: string, values: Values) {
    this.#text = text;
    this.#values = values;
  }

  readAll(): Span[] {
    while (this.#match(OPENING)) {
      this.#at -= 1;
      this.#value(0);
    }
    return this.#spans;
  }

  #value(depth: number): Value | undefined {
    const char = this.#peek();
    if (char !== "[" && char !== "{") {
      const text = this.#string() ?? this.#match(OTHER_SCALAR);
      if (text === undefined) return undefined;
      // eve would round it if the model passed it on without quotes.
      return this.#values.scalar(isLongNumber(text) ? `"${text}"` : text);
    }
    if (depth === MAX_DEPTH) return undefined;
    const start = this.#at++;
    const inside = this.#spans.length;
    const value = char === "[" ? this.#list(depth + 1) : this.#object(depth + 1);
    if (value) this.#spans.splice(inside, Infinity, { start, end: this.#at, values: [value] });
    return value;
  }

  #list(depth: number): Value | undefined {
    const items: Value[] = [];
    while (!this.#take("]")) {
      const item = items.length === 0 || this.#take(",") ? this.#value(depth) : undefined;
      if (!item) return undefined;
      items.push(item);
    }
    return this.#values.list(items);
  }

  #object(depth: number): Value | undefined {
    const fields = new Map<string, Value>();
    while (!this.#take("}")) {
      const quoted = fields.size === 0 || this.#take(",") ? this.#string() : undefined;
      if (quoted === undefined || !this.#take(":")) return undefined;
      const key = BARE_KEY.test(quoted) ? quoted.slice(1, -1) : quoted;
      // Of a key that stands twice, one value would be lost.
      const value = fields.has(key) ? undefined : this.#value(depth);
      if (!value) return undefined;
      fields.set(key, value);
    }
    return this.#values.object(fields);
  }

  /** With its quotes, and without needless escapes such as `\u00e9` and `\/`. */
  #string(): string | undefined {
    this.#peek();
    const quoted = this.#match(STRING);
    if (!quoted?.includes("\\")) return quoted;
    return JSON.stringify(parseJson(quoted)) ?? quoted;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#at;
    const found = pattern.exec(this.#text)?.[0];
    if (found !== undefined) this.#at = pattern.lastIndex;
    return found;
  }

  #take(char: string): boolean {
    const isNext = this.#peek() === char;
    if (isNext) this.#at += 1;
    return isNext;
  }

  /** Skips white space, and gives the next character. */
  #peek(): string | undefined {
    while (this.#text.charCodeAt(this.#at) <= 32) this.#at += 1;
    return this.#text[this.#at];
  }
}
