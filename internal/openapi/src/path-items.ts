import { isObject, type JsonObject } from "@internal/helpers";
import { followRefs } from "./refs.ts";

export const PLACEHOLDER = /\{([^{}]+)\}/g;
// In eve's order, which decides who keeps a name that two operations want.
export const METHODS = ["get", "put", "post", "delete", "patch", "head", "options"];

/** @example placeholdersOf("/notes/{id}") // ["id"] */
export function placeholdersOf(path: string): string[] {
  return [...path.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);
}

/**
 * A path item whose operations each list their own parameters, once. eve skips an item that is a
 * `$ref`, sends an overridden parameter twice, and leaves an undeclared `{name}` in the URL.
 */
export function flattenPathItem(document: JsonObject, path: string, given: unknown): unknown {
  const item = followRefs(document, given);
  if (!isObject(item)) return item;
  const { parameters: shared, ...flat } = item;
  const implied = placeholdersOf(path).map((name) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));

  for (const method of METHODS) {
    const operation = item[method];
    if (!isObject(operation)) continue;
    const declared = [implied, shared, operation.parameters]
      .flat()
      .map((parameter) => followRefs(document, parameter))
      .filter(isObject);
    const byPlace = new Map(declared.map((one) => [placeOf(one), one]));
    flat[method] = { ...operation, parameters: [...byPlace.values()] };
  }
  return flat;
}

function placeOf({ in: place, name, $ref }: JsonObject): string {
  return JSON.stringify([place, name, $ref]);
}
