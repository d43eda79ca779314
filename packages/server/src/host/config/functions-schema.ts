import { isObject } from "@internal/helpers";
import { z } from "zod";
import type { PoolFunction } from "../../core/pool-function.ts";
import type { FunctionsConfig } from "../../sources/service-config.ts";

const SHAPE = "{ description, inputSchema, execute }";

/** Why this is no function for a pool, with the key at fault. */
function* problemsOf(given: unknown): Generator<[key: string | undefined, message: string]> {
  if (!isObject(given)) return yield [undefined, `Write ${SHAPE}, or an AI SDK tool().`];
  const { execute, description, inputSchema, readOnly } = given;
  if (typeof execute !== "function") {
    yield ["execute", "Give the function to run. That needs toolpool.config.ts, and not JSON."];
  }
  if (!["string", "function", "undefined"].includes(typeof description)) {
    yield ["description", "Write a string, in quotes."];
  }
  if (inputSchema === undefined && "parameters" in given) {
    yield ["parameters", 'Rename this to "inputSchema".'];
  }
  const isSchema = isObject(inputSchema) || typeof inputSchema === "function";
  if (inputSchema !== undefined && (!isSchema || isBareShape(inputSchema))) {
    yield ["inputSchema", "Give one schema for all arguments, such as z.object({ … })."];
  }
  if (readOnly !== undefined && typeof readOnly !== "boolean") {
    yield ["readOnly", "Write true or false, without quotes."];
  }
  if (readOnly === true && given.needsApproval) {
    yield ["readOnly", 'A read is never gated, and this has "needsApproval". Remove one of them.'];
  }
  if (given.contextSchema !== undefined) {
    yield ["contextSchema", "A pool has no context to give. Use the person, or a closure."];
  }
}

/** `{ a: z.number() }`, which would pass for a JSON Schema that accepts anything. */
function isBareShape(schema: object): boolean {
  if ("~standard" in schema || Object.getOwnPropertySymbols(schema).length > 0) return false;
  return Object.values(schema).some((field) => "~standard" in Object(field));
}

// Not an object schema, which would copy the function's definition and lose its `this`.
const poolFunction = z.custom<PoolFunction>().superRefine((given, ctx) => {
  for (const [key, message] of problemsOf(given)) {
    ctx.addIssue({ code: "custom", path: key === undefined ? [] : [key], message });
  }
});

export const functionsSchema = z
  .record(
    z.string().regex(/^[^\p{C}]{1,100}$/u, "Name the function with 1 to 100 printable characters."),
    poolFunction,
  )
  .transform(
    (functions): FunctionsConfig => ({
      functions,
      url: undefined,
      description: undefined,
      reads: [],
      writes: [],
      maxConcurrentCalls: undefined,
    }),
  );
