import type { PoolTool } from "../pools/catalog.ts";
import type { Caller, Pool } from "../pools/pool.ts";
import { signatureOf } from "../schemas/signature.ts";
import { clip, oneLine } from "../util/text.ts";

const MAX_DESCRIPTION_BYTES = 300;

/** As much of a tool as the model needs to call it. */
export function summarize(pool: Pool, tool: PoolTool, caller: Caller): object {
  const { name, description, title } = tool.definition;
  return {
    name,
    description: clip(oneLine(description ?? title ?? ""), MAX_DESCRIPTION_BYTES),
    signature: signatureOf(tool.definition),
    readOnly: tool.source.readOnly,
    ...(pool.refusal(tool, caller) && { callable: false }),
  };
}
