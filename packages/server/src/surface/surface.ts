import type { ListToolsResult } from "@modelcontextprotocol/server";
import type { EntryPoint, OwnTool, Wrapper } from "../call/call.ts";
import type { Requester } from "../core/call-context.ts";

/** In every listing: what a host can use beyond the listed tools. */
export const FEATURES = { "toolpool/features": ["check", "digest", "suggest", "whole", "compact"] };

/** How a pool's catalog is put before the model. */
export interface Surface {
  /** What the model should know about the pool: the server's `instructions`. */
  guidance(requester: Requester): Promise<string>;
  list(requester: Requester): Promise<ListToolsResult>;
  /** Where calls to the listed tools enter the chain. */
  readonly entryPoint: EntryPoint;
}

/** What tells the meta surface from the native one. */
export interface SurfaceKind extends Omit<Surface, "guidance"> {
  /** The part of the guidance that says how to use these tools. */
  readonly usage: string;
}

export function byName(tools: readonly (OwnTool | Wrapper)[]): EntryPoint["own"] {
  return new Map(tools.map((tool) => [tool.definition.name, tool]));
}
