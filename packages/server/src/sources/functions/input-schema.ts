import { isObject, type JsonObject } from "@internal/helpers";
import { z } from "zod";

type Checked = { readonly value: unknown } | { readonly problems: readonly string[] };

export interface InputSchema {
  /** Absent if the schema's library cannot say what it accepts. */
  readonly json: unknown;
  /** The schema's own check, which may also fill in defaults and transform the value. */
  readonly check: (args: JsonObject) => Promise<Checked>;
}

interface StandardSchema {
  readonly "~standard": {
    validate(value: unknown): StandardResult | Promise<StandardResult>;
    readonly jsonSchema?: { input(options: object): unknown };
  };
}

interface StandardResult {
  readonly value?: unknown;
  readonly issues?: readonly { message: string; path?: readonly unknown[] }[];
}

interface AiSchema {
  readonly jsonSchema: unknown;
  validate?(value: unknown): AiResult | PromiseLike<AiResult>;
}

type AiResult = { success: true; value: unknown } | { success: false; error: Error };

const AI_SCHEMA = Symbol.for("vercel.ai.schema");

/**
 * A function's schema, of whichever kind, as JSON Schema and a check.
 *
 * @example (await readInputSchema(z.object({ a: z.number() }))).json // { type: "object", … }
 */
export async function readInputSchema(schema: object = { properties: {} }): Promise<InputSchema> {
  if ("~standard" in schema) {
    const standard = fromStandard(schema as StandardSchema);
    return { ...standard, json: standard.json ?? (await convertedByAiSdk(schema)) };
  }
  // The AI SDK's `lazySchema`.
  if (typeof schema === "function") return readInputSchema(schema());
  if (AI_SCHEMA in schema) return fromAiSdk(schema as unknown as AiSchema);
  // The call chain has already checked the arguments against a JSON Schema.
  return { json: schema, check: async (value) => ({ value }) };
}

function fromStandard(schema: StandardSchema): InputSchema {
  const standard = schema["~standard"];
  const libraryOptions = { unrepresentable: "any" } as const;
  const json =
    standard.jsonSchema?.input({ target: "draft-2020-12", libraryOptions }) ??
    // Zod Mini, and Zod before 4.2, have no converter on the schema.
    ("_zod" in schema
      ? z.toJSONSchema(schema as unknown as z.ZodType, { io: "input", ...libraryOptions })
      : undefined);
  return {
    json,
    async check(args) {
      const { value, issues } = await standard.validate(args);
      if (!issues) return { value };
      const problems = issues.map(({ message, path = [] }) => {
        const steps = path.map((step) => String(isObject(step) ? step.key : step));
        return `${["arguments", ...steps].join(".")}: ${message}`;
      });
      return { problems };
    },
  };
}

/** Zod 3 has no converter. An app that uses it in a `tool()` has the AI SDK, which has one. */
async function convertedByAiSdk(schema: object): Promise<unknown> {
  try {
    const { asSchema } = await import("ai");
    return await asSchema(schema as never).jsonSchema;
  } catch {
    return undefined;
  }
}

async function fromAiSdk(schema: AiSchema): Promise<InputSchema> {
  return {
    json: await schema.jsonSchema,
    async check(args) {
      const result = (await schema.validate?.(args)) ?? { success: true, value: args };
      return result.success ? { value: result.value } : { problems: [result.error.message] };
    },
  };
}
