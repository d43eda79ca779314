import type { Pool } from "../catalog/pool.ts";
import type { Requester } from "../core/call-context.ts";
import type { InFlight } from "../core/in-flight.ts";
import type { Limits } from "../core/limits.ts";
import type { SignIns } from "../sign-in/pages/sign-ins.ts";
import type { Admit, AllowedSites } from "./admission/admit.ts";
import type { AgentConfig } from "./admission/workloads.ts";
import type { PoolEndpoint } from "./pool-endpoint.ts";

/** What the routes need of one config. A request is served from start to end by the one it found. */
export interface ActiveConfig {
  readonly config: AllowedSites & {
    readonly limits: Limits;
    readonly agents: ReadonlyMap<string, AgentConfig>;
    readonly operators?: { readonly tokenSha256: readonly string[] };
    readonly basePath: string;
  };
  readonly admit: Admit;
  readonly pools: ReadonlyMap<string, { readonly pool: Pool; readonly endpoint: PoolEndpoint }>;
  readonly signIns: SignIns;
  readonly inFlight: InFlight;
}

/** A request from an agent that may use the pool it asks for. */
export interface Admitted {
  readonly request: Request;
  readonly requester: Requester;
  readonly pool: Pool;
  readonly endpoint: PoolEndpoint;
  readonly active: ActiveConfig;
}
