import type { JsonObject } from "@internal/helpers";

const CYCLES = "x-toolpool-cycles";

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
