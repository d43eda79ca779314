import { isObject } from "@internal/helpers";
import { z } from "zod";
import type { PoolFunction } from "../core/pool-function.ts";
import type { FunctionsConfig, ToolSettings } from "../sources/service-config.ts";
import { refuseRestrictions } from "./keys.ts";
import { toolSettingsSchema } from "./tool-settings-schema.ts";

const SHAPE = "{ description, inputSchema, execute }";
/** What a pool reads, and the AI SDK's hooks. */
const KNOWN = /^(?:readOnly|needsApproval|onInput\w+)$/;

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
  const claimsRead: unknown = Object(given.annotations).readOnlyHint;
  if (readOnly === true ? claimsRead === false : claimsRead === true && given.needsApproval) {
    yield ["annotations", 'This "readOnlyHint" contradicts the function\'s other keys. Remove it.'];
  }
  for (const key of [
    "readWhen",
    "toolSettings",
    ...(typeof given.select === "string" ? ["select"] : []),
  ].filter((name) => name in given)) {
    const setting = key === "toolSettings" ? "…" : key;
    yield [key, `Write this beside the functions, as "toolSettings": { <name>: { ${setting} } }.`];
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
  if (!isObject(given)) return;
  const unread = Object.fromEntries(Object.entries(given).filter(([key]) => !KNOWN.test(key)));
  // What its other keys hold is the function's own business.
  refuseRestrictions(unread, ctx, 0);
});

const functions = z.record(
  z.string().regex(/^[^\p{C}]{1,100}$/u, "Name the function with 1 to 100 printable characters."),
  poolFunction,
);

const group = z
  .object({ functions, toolSettings: toolSettingsSchema.optional() })
  .superRefine(({ functions, toolSettings = {} }, ctx) => {
    for (const [name, { readWhen }] of Object.entries(toolSettings)) {
      if (!readWhen || !Object(functions[name]).needsApproval) continue;
      const message =
        'A read is never gated, and this function has "needsApproval". Remove one of them.';
      ctx.addIssue({ code: "custom", path: ["toolSettings", name, "readWhen"], message });
    }
  });

/** Functions by name, with `toolSettings` among them. */
export const functionsSchema = z
  .record(z.string(), z.custom<PoolFunction | ToolSettings>())
  .transform((given, ctx): FunctionsConfig => {
    const { toolSettings, ...others } = given;
    const isFunction = typeof toolSettings?.execute === "function";
    const { data, error } = group.safeParse(
      isFunction ? { functions: given } : { functions: others, toolSettings },
      { reportInput: true },
    );
    for (const issue of error?.issues ?? []) {
      const path = issue.path[0] === "functions" ? issue.path.slice(1) : issue.path;
      ctx.issues.push({ ...issue, path } as z.core.$ZodRawIssue);
    }
    if (!data) return z.NEVER;
    return {
      ...data,
      url: undefined,
      description: undefined,
      reads: [],
      writes: [],
      maxConcurrentCalls: undefined,
    };
  });
