import type { Pool } from "../catalog/pool.ts";
import type { PoolTool } from "../catalog/section.ts";
import type { Requester } from "../core/call-context.ts";

interface Pinned {
  readonly tools: readonly PoolTool[];
  /** For a listing's `_meta`: each pin's published name, `null` while its service's tools are unknown, or `false`. */
  readonly meta: { readonly "toolpool/pinned"?: Record<string, string | null | false> };
}

/** Gives a pool's pinned tools, and warns once of each pin that it cannot list. */
export function pinnedTools(pool: Pool): (requester: Requester) => Promise<Pinned> {
  const warned = new Set<string>();
  return async (requester) => {
    const pins = await pool.findPins(requester);
    for (const { problem } of pins) {
      if (!problem || warned.has(problem)) continue;
      warned.add(problem);
      pool.logger.warn({ pool: pool.name, warning: problem }, "A pinned tool is not listed");
    }
    const names = pins.map(({ name, tool, problem }) => [
      name,
      problem ? false : (tool?.definition.name ?? null),
    ]);
    return {
      tools: [...new Set(pins.flatMap(({ tool }) => tool ?? []))],
      meta: pins.length > 0 ? { "toolpool/pinned": Object.fromEntries(names) } : {},
    };
  };
}
