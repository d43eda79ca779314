import type { CallToolResult, ListToolsResult } from "@modelcontextprotocol/server";
import type { Caller } from "../pools/pool.ts";
import type { JsonObject } from "../util/json.ts";

/** How a pool's catalog is put before the model. */
export interface Surface {
  /** The part of the guidance that says how to use these tools. */
  readonly usage: string;
  list(): Promise<ListToolsResult>;
  /** Rejects with a ToolError for a failure that the model should see. */
  call(name: string, args: JsonObject, caller: Caller): Promise<CallToolResult>;
}
