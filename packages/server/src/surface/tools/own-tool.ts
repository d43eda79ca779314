import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "@internal/helpers";
import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { OwnTool, Scope } from "../../call/call.ts";
import type { OwnToolName } from "../../catalog/names.ts";
import { checkArguments, invalidArguments, mend } from "../../catalog/schemas/check-arguments.ts";
import type { CallContext } from "../../core/call-context.ts";
import { withoutNulls } from "../../core/json.ts";

const UNLISTED_KEYWORDS = [
  "additionalProperties",
  "default",
  "minimum",
  "maxLength",
  "minItems",
  "maxItems",
];

interface Declaration<Shape extends z.ZodRawShape> {
  readonly name: OwnToolName;
  readonly description: string;
  readonly readOnly: boolean;
  /** Whether its arguments may be mended. Default: if it only reads. */
  readonly mayMend?: boolean;
  /** Annotations besides `readOnlyHint`. */
  readonly annotations?: object;
  readonly input: Shape;
}

type Input<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface OwnToolSpec<Shape extends z.ZodRawShape> extends Declaration<Shape> {
  readonly staysWhole?: OwnTool["staysWhole"];
  readonly compactForm?: OwnTool["compactForm"];
  readonly declaredIn?: (args: Input<Shape>) => readonly string[] | undefined;
  readonly run: (args: Input<Shape>, context: CallContext, scope: Scope) => Promise<CallToolResult>;
}

/** A tool of the pool itself, as against one of a service. */
export function ownTool<Shape extends z.ZodRawShape>(spec: OwnToolSpec<Shape>): OwnTool {
  return {
    ...declare(spec),
    staysWhole: spec.staysWhole ?? false,
    compactForm: spec.compactForm,
    declaredIn: spec.declaredIn as OwnTool["declaredIn"],
    run: (args, context, scope) => spec.run(args as Input<Shape>, context, scope),
  };
}

/** Every model call pays for a schema. These bounds are rarely met, and `check` still explains them. */
function shorten({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  for (const key of UNLISTED_KEYWORDS) delete jsonSchema[key];
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (isDeepStrictEqual(jsonSchema.properties, {})) delete jsonSchema.properties;
}

/** The definition of a tool of the pool, and the check of its arguments. */
export function declare<Shape extends z.ZodRawShape>(
  spec: Declaration<Shape>,
): { definition: Tool; check: (args: JsonObject) => Input<Shape> } {
  // Strict, or a service's arguments put beside "name" would silently be left out of the call.
  const input = z.strictObject(spec.input);
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override: shorten,
  });
  const definition = {
    name: spec.name,
    description: spec.description,
    inputSchema: schema as Tool["inputSchema"],
    annotations: { readOnlyHint: spec.readOnly, ...spec.annotations },
  };
  return {
    definition,
    check(args) {
      const { data, error } = input.safeParse(args);
      if (!error) return data;
      // Models write "" for a call with no arguments.
      const given = args.arguments === "" ? { ...args, arguments: {} } : args;
      const mended = input.safeParse(mend(definition, withoutNulls(given), "safe"));
      if (mended.success) {
        if (spec.mayMend ?? spec.readOnly) return mended.data;
        checkArguments(definition, args);
      }
      const problems = error.issues.map(({ path, message }) =>
        [...path.map(String), message].join(": "),
      );
      throw invalidArguments(definition, problems);
    },
  };
}
