import type { Transport } from "@modelcontextprotocol/client";
import type { ServiceFailure } from "../../failure.ts";

export interface ServiceTransport extends Transport {
  /** Why it closed by itself, which is also why its calls in flight failed. */
  readonly failure?: ServiceFailure | undefined;
  terminateSession?(): Promise<void>;
}
