import querystring from "node:querystring";

export type JsonObject = Record<string, unknown>;

const CYCLES = "x-toolpool-cycles";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** What a `$ref` within the document leads to, through any further ones. Its siblings win. */
export function followRefs(document: JsonObject, value: unknown): unknown {
  const seen = new Set<string>();
  let found = value;
  while (isObject(found)) {
    const { $ref, ...siblings } = found;
    if (typeof $ref !== "string" || !$ref.startsWith("#/") || seen.has($ref)) break;
    seen.add($ref);
    const target = $ref.slice(2).split("/").reduce(stepInto, document);
    if (!isObject(target)) break;
    found = { ...target, ...siblings };
  }
  return found;
}

function stepInto(parent: unknown, step: string): unknown {
  const key = querystring.unescape(step).replaceAll("~1", "/").replaceAll("~0", "~");
  return Object.hasOwn(Object(parent), key) ? (parent as JsonObject)[key] : undefined;
}

/**
 * A copy with a `$ref` wherever an object holds itself, as a YAML anchor or a dereferencing library
 * can make it. eve follows only the `$ref`.
 */
export function withoutCycles(document: JsonObject): JsonObject {
  const copies = new Map<object, unknown>();
  const open = new Set<object>();
  const targets = new Map<object, number>();

  function copy(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if (open.has(value)) {
      if (!targets.has(value)) targets.set(value, targets.size);
      return { $ref: `#/${CYCLES}/${targets.get(value)}` };
    }
    if (!copies.has(value)) {
      open.add(value);
      const entries = Object.entries(value).map(([key, child]) => [key, copy(child)] as const);
      const items = entries.map(([, child]) => child);
      copies.set(value, Array.isArray(value) ? items : Object.fromEntries(entries));
      open.delete(value);
    }
    return copies.get(value);
  }

  const whole = copy(document) as JsonObject;
  const cycles = [...targets].map(([target, index]) => [index, copies.get(target)]);
  return cycles.length === 0 ? whole : { ...whole, [CYCLES]: Object.fromEntries(cycles) };
}
