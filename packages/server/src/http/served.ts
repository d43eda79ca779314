import type { InFlight } from "../core/in-flight.ts";
import type { Limits } from "../core/limits.ts";
import type { Pool } from "../pool/pool.ts";
import type { Admit } from "./admission/admit.ts";
import type { AgentConfig } from "./admission/agent-config.ts";
import type { PoolEndpoint } from "./pool-endpoint.ts";

/** What the routes need of one config. A request is served from start to end by the one it found. */
export interface Served {
  readonly config: {
    readonly limits: Limits;
    readonly agents: ReadonlyMap<string, AgentConfig>;
    readonly allowedHosts?: readonly string[];
    readonly allowedOrigins: readonly string[];
  };
  readonly admit: Admit;
  readonly pools: ReadonlyMap<string, { readonly pool: Pool; readonly endpoint: PoolEndpoint }>;
  readonly inFlight: InFlight;
}
