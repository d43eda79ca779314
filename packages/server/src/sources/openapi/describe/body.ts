import { isObject, type JsonObject } from "@internal/helpers";
import { bodyKindOf, type DeclaredBody, followRefs } from "@internal/openapi";
import type { Body, Field } from "../request/endpoint.ts";
import { isFile } from "./convert-schema.ts";
import { styleOf } from "./parameters.ts";
import type { Argument } from "./schemas.ts";

const TEXT = { type: "string" };
const FILE = { type: "string", format: "binary" };
const TEXT_TYPE = /^text\/|[/+](?:xml|yaml|x-yaml|x-ndjson|jsonl|graphql|sql)\b/i;
const MAX_PARTS = 64;

const fileFields = new WeakMap<JsonObject, ReadonlySet<string>>();

/** An operation's body: how it is written, and the argument `body` that gives it. */
export function bodyOf(
  document: JsonObject,
  { mediaType, required, description, schema, encoding }: DeclaredBody,
): { body: Body; argument: Argument } {
  const kind = bodyKindOf(mediaType);
  const fields = new Map(
    Object.entries(encoding).flatMap(([name, how]) =>
      isObject(how) ? [[name, fieldOf(how)]] : [],
    ),
  );
  const files = kind === "multipart" ? filesIn(document, schema) : new Set<string>();
  const body = { mediaType, fields, files };
  if (kind !== "raw") return { body, argument: { name: "body", schema, description, required } };
  const told = [description, `Sent as ${mediaType}.`].filter((text) => typeof text === "string");
  const raw = TEXT_TYPE.test(mediaType) ? TEXT : FILE;
  return { body, argument: { name: "body", schema: raw, description: told.join(" "), required } };
}

function fieldOf(how: JsonObject): Field {
  const hasStyle = "style" in how || "explode" in how || how.type === "array";
  return {
    style: hasStyle ? styleOf(how, "query") : undefined,
    contentType: typeof how.contentType === "string" ? how.contentType : undefined,
  };
}

function filesIn(document: JsonObject, given: unknown): ReadonlySet<string> {
  const schema = followRefs(document, given);
  if (!isObject(schema)) return new Set();
  const known = fileFields.get(schema);
  if (known) return known;
  const holdsFile = (field: unknown) =>
    partsOf(document, field).some(
      (part) => isFile(part) || partsOf(document, part.items).some(isFile),
    );
  const names = partsOf(document, schema).flatMap(({ properties }) =>
    Object.entries(isObject(properties) ? properties : {})
      .filter(([, field]) => holdsFile(field))
      .map(([name]) => name),
  );
  const files = new Set(names);
  fileFields.set(schema, files);
  return files;
}

/** A schema, and those that it is made of. */
function partsOf(document: JsonObject, schema: unknown): JsonObject[] {
  const parts: JsonObject[] = [];
  const queue = [schema];
  for (const given of queue) {
    const part = followRefs(document, given);
    if (!isObject(part)) continue;
    parts.push(part);
    const inner = [part.allOf, part.anyOf, part.oneOf].flat().filter(isObject);
    queue.push(...inner.slice(0, MAX_PARTS - queue.length));
  }
  return parts;
}
