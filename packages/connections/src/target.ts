import type { DynamicContext } from "eve/connections";
import { checkPoolName, type PoolEndpointOptions, poolEndpoint } from "./endpoint.ts";

/** Chooses a pool from the session. It runs on every evaluation, so keep it cheap. */
export type PoolSelector = (ctx: DynamicContext) => string | Promise<string>;

export interface TargetOptions extends Omit<PoolEndpointOptions, "pool"> {
  /** A pool's name, or a selector that gives one before each model call. */
  readonly pool?: string | PoolSelector;
}

interface SelectedTarget {
  readonly pool: string;
  readonly endpoint: string;
}

type Target = string | ((ctx: DynamicContext) => Promise<SelectedTarget>);

/** A fixed endpoint, or for a selector the way to one. That reads `TOOLPOOL_URL` at run time. */
export function resolveTarget({ pool, url, allowInsecureHttp }: TargetOptions): Target {
  if (typeof pool !== "function") return poolEndpoint({ pool, url, allowInsecureHttp });
  // A URL that is given can fail now, before any traffic.
  if (url !== undefined) poolEndpoint({ url, allowInsecureHttp });
  return async (ctx) => {
    const selected = checkPoolName(await pool(ctx), "The pool selector returned");
    return { pool: selected, endpoint: poolEndpoint({ pool: selected, url, allowInsecureHttp }) };
  };
}
