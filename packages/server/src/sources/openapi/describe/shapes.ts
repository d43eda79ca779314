import { isObject, type JsonObject, listOf } from "@internal/helpers";
import { targetOf } from "@internal/openapi";

/** A schema without its references and combinations. */
export interface Shape {
  readonly type: string;
  readonly items?: unknown;
  readonly fields: readonly (readonly [name: string, schema: unknown])[];
  /** The schema of a map's values. */
  readonly values?: unknown;
  /** All the shapes that it may have, if the rest describes only the first. */
  readonly choices?: readonly Shape[];
}

const MAX_MERGED_FIELDS = 500;
const MAX_HOPS = 8;
const UNKNOWN: Shape = { type: "unknown", fields: [] };
const PLAIN_TYPES = ["string", "number", "integer", "boolean"];

/** Reads one document's schemas as shapes, each once. */
export class Shapes {
  readonly #document: JsonObject;
  readonly #shapes = new Map<JsonObject, Shape>();

  constructor(document: JsonObject) {
    this.#document = document;
  }

  of(schema: unknown, hops = 0): Shape {
    if (!isObject(schema) || hops > MAX_HOPS) return UNKNOWN;
    const known = this.#shapes.get(schema);
    if (known) return known;
    // A schema may be made of itself.
    this.#shapes.set(schema, UNKNOWN);
    const shapeOf = (part: unknown) => this.of(part, hops + 1);
    const choices = [...listOf(schema.oneOf), ...listOf(schema.anyOf)]
      .map(shapeOf)
      .filter((part) => part !== UNKNOWN);
    const [choice = UNKNOWN] = choices;
    const parts = [
      shapeOf(targetOf(this.#document, schema.$ref)),
      ...listOf(schema.allOf).map(shapeOf),
      this.#ownShape(schema),
      // Of several choices, the first stands for all.
      choices.length > 1 ? { ...choice, choices } : choice,
    ].filter((part) => part !== UNKNOWN);
    const [first = UNKNOWN] = parts;
    const fields = new Map(parts.flatMap((part) => part.fields.slice(0, MAX_MERGED_FIELDS)));
    const shape =
      parts.length > 1 && fields.size > 0 ? { type: "object", fields: [...fields] } : first;
    this.#shapes.set(schema, shape);
    return shape;
  }

  #ownShape({ type, items, properties, additionalProperties }: JsonObject): Shape {
    const types = [type].flat();
    if (items || types.includes("array")) return { type: "array", items, fields: [] };
    if (isObject(properties) || types.includes("object")) {
      const all = Object.entries(isObject(properties) ? properties : {});
      const fields = all.filter(([, field]) => Object(field).writeOnly !== true);
      const values = isObject(additionalProperties) ? additionalProperties : undefined;
      return {
        type: "object",
        values,
        fields: fields.toSorted(([a], [b]) => rankOf(a) - rankOf(b)),
      };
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
