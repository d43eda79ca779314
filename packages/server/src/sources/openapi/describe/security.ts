import { HEADER_NAME, isObject, type JsonObject } from "@internal/helpers";
import { followRefs } from "@internal/openapi";
import type { TokenPlace } from "../request/endpoint.ts";
import { RESERVED_HEADER } from "./parameters.ts";

/** Where an operation wants its token. It is a bearer token if any of its schemes takes one. */
export function tokenPlaceOf(document: JsonObject, operation: JsonObject): TokenPlace | undefined {
  const { components, securityDefinitions } = document;
  const defined = (isObject(components) && components.securitySchemes) || securityDefinitions;
  if (!isObject(defined)) return undefined;
  const places = [operation.security ?? document.security]
    .flat()
    .filter(isObject)
    .flatMap(Object.keys)
    .map((name) => followRefs(document, defined[name]))
    .filter(isObject)
    .map(placeOf);
  return places.includes(undefined) ? undefined : places[0];
}

function placeOf({ type, scheme, in: place, name }: JsonObject): TokenPlace | undefined {
  if (type === "basic" || (type === "http" && /^basic$/i.test(String(scheme)))) {
    return { place: "header", name: "authorization", prefix: "Basic " };
  }
  if (type !== "apiKey" || typeof name !== "string" || !HEADER_NAME.test(name)) return undefined;
  if (place === "query" || place === "cookie") return { place, name, prefix: "" };
  // Swagger has no bearer scheme, so documents describe one as a key in `Authorization`.
  return RESERVED_HEADER.test(name) ? undefined : { place: "header", name, prefix: "" };
}
