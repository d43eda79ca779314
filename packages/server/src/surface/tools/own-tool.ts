import type { CallToolResult, Tool } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { OWN_TOOL_NAMES } from "../../pool/names.ts";
import type { Caller } from "../../pool/pool.ts";
import { invalidArguments } from "../../pool/schemas/check-arguments.ts";
import type { ListedTool } from "../surface.ts";

interface OwnToolSpec<Shape extends z.ZodRawShape> {
  readonly name: (typeof OWN_TOOL_NAMES)[number];
  readonly description: string;
  readonly readOnly: boolean;
  readonly staysWhole?: boolean;
  readonly input: Shape;
  readonly run: (args: z.output<z.ZodObject<Shape>>, caller: Caller) => Promise<CallToolResult>;
}

/** A tool of the pool itself, as against one of a service. */
export function ownTool<Shape extends z.ZodRawShape>(spec: OwnToolSpec<Shape>): ListedTool {
  // Strict, or a service's arguments put beside "name" would silently be left out of the call.
  const input = z.strictObject(spec.input);
  const { $schema: _dialect, ...schema } = z.toJSONSchema(input, { io: "input" });
  const definition = {
    name: spec.name,
    description: spec.description,
    inputSchema: schema as Tool["inputSchema"],
    annotations: { readOnlyHint: spec.readOnly },
  };
  return {
    definition,
    staysWhole: spec.staysWhole ?? false,
    async run(args, caller) {
      const { data, error } = input.safeParse(args);
      if (!error) return spec.run(data, caller);
      const problems = error.issues.map(({ path, message }) =>
        [...path.map(String), message].join(": "),
      );
      throw invalidArguments(definition, problems);
    },
  };
}
