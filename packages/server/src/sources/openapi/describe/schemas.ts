import { isObject, type JsonObject } from "@internal/helpers";
import { targetOf } from "@internal/openapi";
import { convertSchema } from "./convert-schema.ts";

export interface Argument {
  readonly name: string;
  /** As the document has it. */
  readonly schema: unknown;
  readonly description: unknown;
  readonly required: boolean;
}

/** A converted schema. Every tool that uses it has this very object. */
interface Piece {
  readonly schema: JsonObject;
  readonly bytes: number;
  /** The document's schemas that it refers to. */
  readonly refs: ReadonlySet<JsonObject>;
  outline?: Piece;
}

const MAX_DEPTH = 24;
const NESTING_KEYS = ["properties", "items", "allOf", "anyOf", "oneOf", "additionalProperties"];
const NOT_SHOWN: JsonObject = { description: "Too large to show. The API checks it." };

/**
 * Makes tools' input schemas from one document. Each of its schemas is converted once, and each
 * tool takes only as many as fit its budget, so the cost is linear however much is shared.
 */
export class Schemas {
  /** The `$ref`s that lead nowhere. What they stand for is left open. */
  readonly brokenRefs = new Set<string>();
  readonly #document: JsonObject;
  readonly #pieces = new Map<JsonObject, Piece>();
  readonly #names = new Map<JsonObject, string>();
  readonly #nameCounts = new Map<string, number>();
  readonly #inlined = new Set<JsonObject>();

  constructor(document: JsonObject) {
    this.#document = document;
  }

  /** The schemas nearest to the arguments come first. Past `budget` bytes, the rest accept anything. */
  inputSchema(args: readonly Argument[], budget: number): { schema: JsonObject; bytes: number } {
    let bytes = 0;
    const wanted = new Set<JsonObject>();
    const take = (given: JsonObject): JsonObject => {
      const whole = this.#pieceOf(given);
      const piece = bytes + whole.bytes <= budget ? whole : outlineOf(whole);
      if (bytes + piece.bytes > budget) return NOT_SHOWN;
      bytes += piece.bytes;
      for (const ref of piece.refs) wanted.add(ref);
      return piece.schema;
    };

    const properties = args.map(({ name, schema, description }) => {
      const taken = take(this.#unwrapped(schema));
      if (typeof description !== "string" || bytes + description.length > budget)
        return [name, taken];
      bytes += description.length;
      return [name, { ...taken, description }];
    });
    const definitions: [string, JsonObject][] = [];
    // The set grows while it is read, which makes this breadth first.
    for (const given of wanted) definitions.push([this.#nameOf(given), take(given)]);
    const required = args.filter((one) => one.required).map(({ name }) => name);
    const schema = {
      type: "object",
      properties: Object.fromEntries(properties),
      ...(required.length > 0 && { required }),
      // A misspelt filter or flag must not be dropped without a word.
      additionalProperties: false,
      ...(definitions.length > 0 && { $defs: Object.fromEntries(definitions) }),
    };
    return { schema, bytes };
  }

  /** An argument that is only a `$ref` is shown as what it refers to. */
  #unwrapped(schema: unknown): JsonObject {
    if (!isObject(schema)) return {};
    return (Object.keys(schema).length === 1 && targetOf(this.#document, schema.$ref)) || schema;
  }

  #pieceOf(root: JsonObject): Piece {
    const known = this.#pieces.get(root);
    if (known) return known;
    const document = this.#document;
    const refs = new Set<JsonObject>();
    const refTo = (target: JsonObject, hint?: string) => {
      refs.add(target);
      return `#/$defs/${this.#nameOf(target, hint)}`;
    };
    const refFor = (ref: string) => {
      const target = targetOf(document, ref);
      if (!target) this.brokenRefs.add(ref);
      return target && refTo(target, ref.slice(ref.lastIndexOf("/") + 1));
    };
    const convert = (given: JsonObject, depth: number): JsonObject =>
      convertSchema(given, { document, refFor, child: (one) => convertChild(one, depth + 1) });
    const convertChild = (given: unknown, depth: number): JsonObject => {
      if (!isObject(given)) return {};
      if (!NESTING_KEYS.some((key) => key in given)) return convert(given, depth);
      // A YAML alias is the same object again. Written out each time, it could double at each level.
      if (this.#inlined.has(given) || depth > MAX_DEPTH) return { $ref: refTo(given) };
      this.#inlined.add(given);
      return convert(given, depth);
    };
    const piece = pieceOf(convert(root, 0), refs);
    this.#pieces.set(root, piece);
    return piece;
  }

  #nameOf(schema: JsonObject, hint = "Shared"): string {
    const known = this.#names.get(schema);
    if (known) return known;
    const stem = hint.replace(/[^\w-]/g, "_").slice(0, 64) || "Shared";
    const count = (this.#nameCounts.get(stem) ?? 0) + 1;
    this.#nameCounts.set(stem, count);
    const name = count === 1 ? stem : `${stem}.${count}`;
    this.#names.set(schema, name);
    return name;
  }
}

function pieceOf(schema: JsonObject, refs: ReadonlySet<JsonObject>): Piece {
  // Each reference also costs an entry in `$defs`.
  return { schema, refs, bytes: JSON.stringify(schema).length + refs.size * 80 };
}

/** A schema's own fields with their types, and nothing below them. */
function outlineOf(piece: Piece): Piece {
  if (piece.outline) return piece.outline;
  const { type, properties, required } = piece.schema;
  const typeOnly = (field: unknown) => (isObject(field) && field.type ? { type: field.type } : {});
  const fields = Object.entries(isObject(properties) ? properties : {});
  const outline = {
    ...(type !== undefined && { type }),
    ...(fields.length === 0
      ? NOT_SHOWN
      : { properties: Object.fromEntries(fields.map(([name, one]) => [name, typeOnly(one)])) }),
    ...(required !== undefined && { required }),
  };
  piece.outline = pieceOf(outline, new Set());
  return piece.outline;
}
