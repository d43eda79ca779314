import { isObject, type JsonObject } from "@internal/helpers";
import { followRefs, isJsonType } from "@internal/openapi";
import { type Shape, Shapes } from "./shapes.ts";

interface Detail {
  /** How many levels of objects to spell out. */
  readonly depth: number;
  readonly maxFields: number;
  /** Whether a field that holds a plain value has its type. */
  readonly isTyped?: boolean;
  /** Whether to show each of several choices and a map's values, and a type within itself only once. */
  readonly isFull?: boolean;
}

export interface ReplyType {
  /** For a signature. */
  readonly short: string;
  /** For `describe_tool`, if the short one leaves something out. */
  readonly full?: string;
}

const MAX_LENGTH = 240;
// From most to least. A `select` needs the fields' names more than their types.
const DETAILS: readonly Detail[] = [
  { depth: 3, maxFields: 12, isTyped: true },
  { depth: 3, maxFields: 24 },
  { depth: 2, maxFields: 24 },
  { depth: 1, maxFields: 24 },
  { depth: 1, maxFields: 16 },
  { depth: 1, maxFields: 10 },
  { depth: 1, maxFields: 4 },
];
const MAX_FULL_LENGTH = 6000;
const MAX_FULL_NODES = 2000;
// Many operations may each wrap one large schema.
const ALL_FULL_LENGTH = 8_000_000;
// From least to most, so that only one rendering is too long.
const FULL_DETAILS: readonly Detail[] = [
  { depth: 1, maxFields: 100 },
  ...[1, 2, 3, 4, 8].map((depth) => ({ depth, maxFields: 500 })),
].map((detail) => ({ ...detail, isFull: true }));
// An object this small around a list is a page, and what matters is in the list.
const MAX_WRAPPER_FIELDS = 6;
const MAX_NODES = 200;
const MAX_NESTING = 8;

/** Gives the types of one document's replies. */
export class ReturnTypes {
  readonly #document: JsonObject;
  readonly #shapes: Shapes;
  readonly #types = new Map<Shape, ReplyType | undefined>();
  #fullLength = 0;

  constructor(document: JsonObject) {
    this.#document = document;
    this.#shapes = new Shapes(document);
  }

  /** @example types.of(operation)?.short // "{ total: integer; items: { id: string }[] }" */
  of({ responses }: JsonObject): ReplyType | undefined {
    const successes = Object.entries(isObject(responses) ? responses : {}).filter(([code]) =>
      code.startsWith("2"),
    );
    const given =
      successes.length > 0 ? successes.map(([, one]) => one) : [Object(responses).default];
    const schema = given.map((reply) => this.#schemaOf(reply)).find(isObject);
    const shape = this.#shapes.of(schema);
    if (!this.#types.has(shape)) this.#types.set(shape, this.#typeOf(shape));
    const type = this.#types.get(shape);
    this.#fullLength += type?.full?.length ?? 0;
    return type;
  }

  #typeOf(shape: Shape): ReplyType | undefined {
    const short = this.#short(shape);
    const full = this.#fullLength < ALL_FULL_LENGTH ? this.#full(shape) : undefined;
    if (full?.includes("{") && full !== short) return { short: short ?? "object", full };
    return short ? { short } : undefined;
  }

  /** As many levels of names as fit, and their types if those fit too. */
  #full(shape: Shape): string | undefined {
    let fitting: { detail: Detail; type: string } | undefined;
    for (const detail of FULL_DETAILS) {
      const type = this.#render(shape, detail);
      if (type.length > MAX_FULL_LENGTH) break;
      fitting = { detail, type };
    }
    const typed = fitting && this.#render(shape, { ...fitting.detail, isTyped: true });
    return typed && typed.length <= MAX_FULL_LENGTH ? typed : fitting?.type;
  }

  #schemaOf(declared: unknown): unknown {
    const reply = followRefs(this.#document, declared);
    if (!isObject(reply)) return undefined;
    const media = Object.entries(isObject(reply.content) ? reply.content : {});
    const [, json] = media.find(([type]) => isJsonType(type) || type === "*/*") ?? [];
    // Swagger 2 has it on the reply itself.
    return Object(followRefs(this.#document, json)).schema ?? reply.schema;
  }

  #short(shape: Shape): string | undefined {
    for (const detail of DETAILS) {
      const type = this.#render(shape, detail);
      if (type.length <= MAX_LENGTH) return ["unknown", "object"].includes(type) ? undefined : type;
    }
    return shape.type === "array" ? "object[]" : undefined;
  }

  #render(root: Shape, { depth, maxFields, isTyped, isFull }: Detail): string {
    let nodesLeft = isFull ? MAX_FULL_NODES : MAX_NODES;
    const open = new Set<Shape["fields"]>();
    const render = (shape: Shape, level: number, nesting: number): string => {
      const { type, items, fields, values, choices } = shape;
      if (--nodesLeft < 0 || nesting > MAX_NESTING) return "unknown";
      const inside = (schema: unknown) => render(this.#shapes.of(schema), level, nesting + 1);
      if (isFull && choices) {
        const types = [...new Set(choices.map((one) => render(one, level, nesting + 1)))];
        return types.length > 1 ? `(${types.join(" | ")})` : types.join();
      }
      if (type === "array") return `${inside(items)}[]`;
      if (isFull && values && fields.length === 0) return `{ [key]: ${inside(values)} }`;
      if (fields.length === 0 || level >= depth || open.has(fields)) return type;
      if (isFull) open.add(fields);
      const isWrapper =
        nesting < 2 && level === 0 && root.type !== "array" && fields.length <= MAX_WRAPPER_FIELDS;
      const shown = fields.slice(0, maxFields).map(([name, schema]) => {
        const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
        const field = this.#shapes.of(schema);
        const inner = render(field, isWrapper ? level : level + 1, nesting + 1);
        return isTyped || /\{|\]$/.test(inner) ? `${key}: ${inner}` : key;
      });
      open.delete(fields);
      if (fields.length > maxFields) shown.push(`…${fields.length - maxFields} more`);
      return `{ ${shown.join("; ")} }`;
    };
    return render(root, 0, 0);
  }
}
