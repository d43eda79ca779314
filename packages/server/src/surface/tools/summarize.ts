import { refusalOf } from "../../call/authorise.ts";
import type { Scope } from "../../call/call.ts";
import { deprecationOf } from "../../catalog/deprecation.ts";
import type { Pool } from "../../catalog/pool.ts";
import { signatureOf } from "../../catalog/schemas/signature.ts";
import type { PoolTool } from "../../catalog/section.ts";
import { clip, oneLine } from "../../core/text.ts";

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
    description: withWarning(
      tool,
      clip(oneLine(description ?? title ?? ""), MAX_DESCRIPTION_BYTES),
    ),
    signature: signatureOf(tool.definition, "full", tool.source.returns),
    readOnly: tool.source.access === "read",
    ...(refusalOf(pool, tool, scope) && { callable: false }),
  };
}

/** The start of a tool's description, and any deprecation warning that was cut from it. */
export function withWarning({ source }: PoolTool, start: string): string {
  const warning = deprecationOf(source.definition);
  if (start.includes(warning)) return start;
  const whole = start.replace(/…$/, "");
  // It may have been cut inside the warning.
  const cutAt = [...whole.matchAll(/(?<=^| )\S/g)].find(({ index }) =>
    warning.startsWith(whole.slice(index)),
  );
  return `${cutAt ? whole.slice(0, cutAt.index) : `${start} `}${warning}`;
}
