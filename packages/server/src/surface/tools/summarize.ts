import { clip, oneLine } from "../../core/text.ts";
import { refusalOf } from "../../pool/chain/authorise.ts";
import type { Scope } from "../../pool/chain/call.ts";
import type { Pool } from "../../pool/pool.ts";
import { signatureOf } from "../../pool/schemas/signature.ts";
import type { PoolTool } from "../../pool/section.ts";

const MAX_DESCRIPTION_BYTES = 300;

export interface Summary {
  readonly name: string;
  readonly description: string;
  readonly signature: string;
  readonly readOnly: boolean;
  readonly callable?: false;
}

/** As much of a tool as the model needs to call it. */
export function summarize(pool: Pool, tool: PoolTool, scope: Scope): Summary {
  const { name, description, title } = tool.definition;
  return {
    name,
    description: clip(oneLine(description ?? title ?? ""), MAX_DESCRIPTION_BYTES),
    signature: signatureOf(tool.definition),
    readOnly: tool.source.access === "read",
    ...(refusalOf(pool, tool, scope) && { callable: false }),
  };
}
