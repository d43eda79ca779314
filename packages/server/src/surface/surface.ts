import type { CallToolResult, ListToolsResult, Tool } from "@modelcontextprotocol/server";
import type { JsonObject } from "../core/json.ts";
import type { Caller } from "../pool/pool.ts";

/** How a pool's catalog is put before the model. */
export interface Surface {
  /** The part of the guidance that says how to use these tools. */
  readonly usage: string;
  /** The same object for as long as nothing in it changes. */
  list(): Promise<ListToolsResult>;
  /** Rejects with a ToolError if this surface does not list the name. */
  find(name: string): Promise<ListedTool>;
}

export interface ListedTool {
  readonly definition: Tool;
  /** Whether its result must reach the host as it is, never paged. */
  readonly staysWhole: boolean;
  /** Rejects with a ToolError for a failure that the model should see. */
  run(args: JsonObject, caller: Caller): Promise<CallToolResult>;
}
