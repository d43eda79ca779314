import { isObject, type JsonObject, listOf } from "@internal/helpers";
import { followRefs, isJsonType, targetOf } from "@internal/openapi";

interface Detail {
  /** How many levels of objects to spell out. */
  readonly depth: number;
  readonly maxFields: number;
  /** Whether a field that holds a plain value has its type. */
  readonly isTyped?: boolean;
}

/** A schema without its references and combinations. */
interface Shape {
  readonly type: string;
  readonly items?: unknown;
  readonly fields: readonly (readonly [name: string, schema: unknown])[];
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
// An object this small around a list is a page, and what matters is in the list.
const MAX_WRAPPER_FIELDS = 6;
const MAX_NODES = 200;
const MAX_MERGED_FIELDS = 500;
const MAX_NESTING = 8;
const UNKNOWN: Shape = { type: "unknown", fields: [] };
const PLAIN_TYPES = ["string", "number", "integer", "boolean"];

/** Gives the types of one document's replies, short enough for a signature. */
export class ReturnTypes {
  readonly #document: JsonObject;
  readonly #shapes = new Map<JsonObject, Shape>();
  readonly #types = new Map<Shape, string | undefined>();

  constructor(document: JsonObject) {
    this.#document = document;
  }

  /** @example types.of(operation) // "{ total: integer; items: { id: string }[] }" */
  of({ responses }: JsonObject): string | undefined {
    const successes = Object.entries(isObject(responses) ? responses : {}).filter(([code]) =>
      code.startsWith("2"),
    );
    const given =
      successes.length > 0 ? successes.map(([, one]) => one) : [Object(responses).default];
    const schema = given.map((reply) => this.#schemaOf(reply)).find(isObject);
    const shape = this.#shapeOf(schema);
    if (!this.#types.has(shape)) this.#types.set(shape, this.#fullest(shape));
    return this.#types.get(shape);
  }

  #schemaOf(declared: unknown): unknown {
    const reply = followRefs(this.#document, declared);
    if (!isObject(reply)) return undefined;
    const media = Object.entries(isObject(reply.content) ? reply.content : {});
    const [, json] = media.find(([type]) => isJsonType(type) || type === "*/*") ?? [];
    // Swagger 2 has it on the reply itself.
    return Object(followRefs(this.#document, json)).schema ?? reply.schema;
  }

  #fullest(shape: Shape): string | undefined {
    for (const detail of DETAILS) {
      const type = this.#render(shape, detail);
      if (type.length <= MAX_LENGTH) return ["unknown", "object"].includes(type) ? undefined : type;
    }
    return shape.type === "array" ? "object[]" : undefined;
  }

  #render(root: Shape, { depth, maxFields, isTyped }: Detail): string {
    let nodes = 0;
    const render = ({ type, items, fields }: Shape, level: number, nesting: number): string => {
      if (++nodes > MAX_NODES || nesting > MAX_NESTING) return "unknown";
      if (type === "array") return `${render(this.#shapeOf(items), level, nesting + 1)}[]`;
      if (fields.length === 0 || level >= depth) return type;
      const isWrapper =
        nesting < 2 && level === 0 && root.type !== "array" && fields.length <= MAX_WRAPPER_FIELDS;
      const shown = fields.slice(0, maxFields).map(([name, schema]) => {
        const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name);
        const field = this.#shapeOf(schema);
        const inner = render(field, isWrapper ? level : level + 1, nesting + 1);
        return isTyped || /^\{|\]$/.test(inner) ? `${key}: ${inner}` : key;
      });
      if (fields.length > maxFields) shown.push(`…${fields.length - maxFields} more`);
      return `{ ${shown.join("; ")} }`;
    };
    return render(root, 0, 0);
  }

  #shapeOf(schema: unknown, hops = 0): Shape {
    if (!isObject(schema) || hops > MAX_NESTING) return UNKNOWN;
    const known = this.#shapes.get(schema);
    if (known) return known;
    // A schema may be made of itself.
    this.#shapes.set(schema, UNKNOWN);
    const choices = [...listOf(schema.oneOf), ...listOf(schema.anyOf)];
    const shapeOf = (part: unknown) => this.#shapeOf(part, hops + 1);
    const parts = [
      shapeOf(targetOf(this.#document, schema.$ref)),
      ...listOf(schema.allOf).map(shapeOf),
      this.#ownShape(schema),
      // Of several choices, the first stands for all.
      choices.map(shapeOf).find((part) => part !== UNKNOWN) ?? UNKNOWN,
    ].filter((part) => part !== UNKNOWN);
    const [first = UNKNOWN] = parts;
    const fields = new Map(parts.flatMap((part) => part.fields.slice(0, MAX_MERGED_FIELDS)));
    const shape =
      parts.length > 1 && fields.size > 0 ? { type: "object", fields: [...fields] } : first;
    this.#shapes.set(schema, shape);
    return shape;
  }

  #ownShape({ type, items, properties }: JsonObject): Shape {
    const types = [type].flat();
    if (items || types.includes("array")) return { type: "array", items, fields: [] };
    if (isObject(properties) || types.includes("object")) {
      const all = Object.entries(isObject(properties) ? properties : {});
      const fields = all.filter(([, field]) => Object(field).writeOnly !== true);
      return { type: "object", fields: fields.toSorted(([a], [b]) => rankOf(a) - rankOf(b)) };
    }
    const plain = PLAIN_TYPES.find((one) => types.includes(one));
    return plain ? { type: plain, fields: [] } : UNKNOWN;
  }
}

/** Where some fields must be left out, those that tell one item from another stay, and links go. */
function rankOf(field: string): number {
  if (/^(?:id|key|number|name|title|state|status|type)$/i.test(field)) return 0;
  return /(?:url|href|links?)$/i.test(field) ? 2 : 1;
}
