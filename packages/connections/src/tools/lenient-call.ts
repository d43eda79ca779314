import { isObject, type JsonObject, parseJson } from "@internal/helpers";
import type { ToolDefinition } from "eve/tools";

/**
 * The input schema of a pool's `call_tool`, with a check that mends what models often send:
 * `arguments` as JSON text or as "", and `null` for what they mean to leave out. Against the plain schema,
 * eve would refuse those before the pool could mend them, and that costs a model call.
 */
export function lenientCallSchema(schema: JsonObject): ToolDefinition["inputSchema"] {
  // In a schema with its own check, eve forbids extra keys on any object that does not allow them.
  const properties = {
    ...(isObject(schema.properties) && schema.properties),
    arguments: { type: "object", additionalProperties: {} },
  };
  const emit = () => ({ ...schema, properties });
  const jsonSchema = { input: emit, output: emit };
  return { "~standard": { version: 1, vendor: "toolpool", validate, jsonSchema } };
}

/** Policies rely on these two fields. The pool judges the rest. */
function validate(input: unknown): { value: JsonObject } | { issues: { message: string }[] } {
  const given = Object.entries(isObject(input) ? input : {}).filter(([, value]) => value !== null);
  const value = Object.fromEntries(given);
  const text = value.arguments;
  if (typeof text === "string") value.arguments = parseJson(text || "{}") ?? null;
  const isValid =
    typeof value.name === "string" && (!("arguments" in value) || isObject(value.arguments));
  return isValid
    ? { value }
    : { issues: [{ message: '"name" must be a string, and "arguments" an object.' }] };
}
