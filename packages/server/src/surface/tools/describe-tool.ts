import { z } from "zod";
import type { OwnTool } from "../../call/call.ts";
import type { Pool } from "../../catalog/pool.ts";
import { signatureOf } from "../../catalog/schemas/signature.ts";
import { jsonResult } from "../../result/answers.ts";
import { ownTool } from "./own-tool.ts";
import { summarize } from "./summarize.ts";

export function describeTool(pool: Pool): OwnTool {
  return ownTool({
    name: "describe_tool",
    description: "A tool's full schema, if its signature is not enough.",
    readOnly: true,
    input: { name: z.string() },
    async run({ name }, context, scope) {
      const tool = await pool.find(name, context);
      const { title, description = "", inputSchema, outputSchema, annotations } = tool.definition;
      const details = { title, description, inputSchema, outputSchema, annotations };
      const { returns, fullReturns = returns } = tool.source;
      const signature = signatureOf(tool.definition, "full", fullReturns);
      return jsonResult({ ...summarize(pool, tool, scope), signature, ...details });
    },
  });
}
