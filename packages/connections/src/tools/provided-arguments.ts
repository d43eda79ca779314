import { isObject, type JsonObject } from "@internal/helpers";
import type { ProvidedArgumentContext, ProvidedArgumentsDefinition } from "eve/connections";

/** The model's input, without what the app provides in its place. */
export function withoutProvided(input: unknown, provided: ProvidedArgumentsDefinition): JsonObject {
  const entries = Object.entries(isObject(input) ? input : {});
  return Object.fromEntries(entries.filter(([name]) => !Object.hasOwn(provided, name)));
}

/** The schema that the model is shown. */
export function schemaWithoutProvided(
  schema: JsonObject,
  provided: ProvidedArgumentsDefinition,
): JsonObject {
  const { properties, required } = schema;
  return {
    ...schema,
    properties: withoutProvided(properties, provided),
    ...(Array.isArray(required) && {
      required: required.filter((name) => !Object.hasOwn(provided, name)),
    }),
  };
}

export async function resolveProvided(
  provided: ProvidedArgumentsDefinition,
  ctx: ProvidedArgumentContext,
): Promise<JsonObject> {
  const entries = Object.entries(provided).map(async ([name, value]) => [
    name,
    await (typeof value === "function" ? value(ctx) : value),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}
