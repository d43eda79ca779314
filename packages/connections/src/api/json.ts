import querystring from "node:querystring";
import { isObject, type JsonObject } from "@internal/helpers";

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
