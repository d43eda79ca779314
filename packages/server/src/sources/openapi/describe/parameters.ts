import { HEADER_NAME, isObject, type JsonObject } from "@internal/helpers";
import { isJsonType, type Operation, placeholdersOf } from "@internal/openapi";
import type { Parameter, Place, Style } from "../request/endpoint.ts";
import type { Argument } from "./schemas.ts";

// In the order in which they keep a name that two of them have.
const PLACES: readonly Place[] = ["path", "query", "header", "cookie"];
/** Headers that carry the credential, frame the request, or can move it to another route or host. */
export const RESERVED_HEADER =
  /^(?:accept|accept-encoding|authorization|connection|content-(?:type|length|encoding)|cookie|expect|forwarded|host|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade|x-(?:forwarded-.*|host|http-method.*|method-override|original-ur[il]|rewrite-url))$/i;

const SWAGGER_STYLES: Record<string, string> = {
  ssv: "spaceDelimited",
  tsv: "tabDelimited",
  pipes: "pipeDelimited",
};

/**
 * The parameters that a model may set, under their own names. One whose name is taken gets its
 * place in front, as in `query_id`. `isFixed` says which the pool sets itself.
 */
export function parametersOf(
  { declared, path }: Operation,
  hasBody: boolean,
  isFixed: (place: Place, name: string) => boolean,
): { parameter: Parameter; argument: Argument }[] {
  const all = [declared.parameters].flat().filter(isObject);
  const inPath = new Set(placeholdersOf(path));
  const offered = PLACES.flatMap((place) =>
    all
      .filter((one) => one.in === place && ["string", "number"].includes(typeof one.name))
      .map((given) => ({ given, place, name: String(given.name) })),
  ).filter(({ place, name }) => {
    if (place === "path") return inPath.has(name);
    if (place === "header" && (!HEADER_NAME.test(name) || RESERVED_HEADER.test(name))) return false;
    // `/search?q={q}` fills it in already.
    return !isFixed(place, name) && !new URLSearchParams(path.split("?")[1]).has(name);
  });

  const ownNames = new Set(offered.map(({ name }) => name));
  const taken = new Set(hasBody ? ["body"] : []);
  return offered.map(({ given, place, name }) => {
    let argument = name;
    while (taken.has(argument) || (argument !== name && ownNames.has(argument))) {
      argument = `${place}_${argument}`;
    }
    taken.add(argument);
    const [mediaType, media] =
      Object.entries(isObject(given.content) ? given.content : {})[0] ?? [];
    const isJson = mediaType !== undefined && isJsonType(mediaType);
    const style = isJson ? { name: "json", explode: false } : styleOf(given, place);
    return {
      parameter: { argument, name, place, style },
      argument: {
        name: argument,
        // In Swagger, a parameter is its own schema.
        schema: isObject(media) ? media.schema : (given.schema ?? given),
        description: given.description,
        required: place === "path" || given.required === true,
      },
    };
  });
}

/** How a parameter, or a field of a form, is written. */
export function styleOf(given: JsonObject, place: Place): Style {
  const usual = place === "query" || place === "cookie" ? "form" : "simple";
  if (given.type === "array" && !given.schema) {
    const format = String(given.collectionFormat);
    const name = Object.hasOwn(SWAGGER_STYLES, format) ? SWAGGER_STYLES[format] : undefined;
    return { name: name ?? usual, explode: format === "multi" };
  }
  const name = typeof given.style === "string" ? given.style : usual;
  const explode = typeof given.explode === "boolean" ? given.explode : name === "form";
  return { name, explode, allowReserved: place === "query" && given.allowReserved === true };
}
