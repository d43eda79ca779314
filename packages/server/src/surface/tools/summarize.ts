import { clip, oneLine } from "../../core/text.ts";
import type { PoolTool } from "../../pool/catalog.ts";
import type { Caller, Pool } from "../../pool/pool.ts";
import { signatureOf } from "../../pool/schemas/signature.ts";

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
