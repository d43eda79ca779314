import type { Tool } from "@modelcontextprotocol/server";
import type { Caller } from "../core/call-context.ts";
import type { Outcome } from "../core/outcome.ts";
import type { Call } from "../pool/chain/call.ts";

export interface Answer {
  readonly outcome: Outcome;
  /** That of the tool as it was listed. */
  readonly outputSchema: Tool["outputSchema"];
}

/** Where the direct route and the SDK's route meet. */
export type RunCall = (call: Call, caller: Caller) => Promise<Answer>;
