import type { Pool } from "../catalog/pool.ts";
import { type Health, healthOf } from "../services/health.ts";
import type { Service } from "../services/service.ts";

export interface ServiceStatus extends Health {
  /** The tools in its last listing that can be used. */
  readonly tools: number;
  /** What differs from the lock. */
  readonly withheld: { readonly tools: number; readonly instructions: boolean };
  /** The names of the tools that were not valid as listed. */
  readonly flawed: { readonly repaired: readonly string[]; readonly dropped: readonly string[] };
  /** What to look at although it works, such as a `GET` whose name says that it writes. */
  readonly warnings: readonly string[];
  /** The owners who have a session or a program of their own. */
  readonly sessions: number;
  /** A local program's last error, and the last lines that it printed. */
  readonly output: readonly string[];
}

export interface PoolStatus {
  readonly services: readonly string[];
  /** The patterns in `tools` that match no tool. Empty until every service has listed its own. */
  readonly idlePatterns: readonly string[];
}

export interface ServerStatus {
  readonly services: Readonly<Record<string, ServiceStatus>>;
  readonly pools: Readonly<Record<string, PoolStatus>>;
}

export function statusOf(services: readonly Service[], pools: readonly Pool[]): ServerStatus {
  return {
    services: Object.fromEntries(services.map((one) => [one.name, serviceStatus(one)])),
    pools: Object.fromEntries(pools.map((pool) => [pool.name, poolStatus(pool)])),
  };
}

export function serviceStatus(service: Service): ServiceStatus {
  const { toolSet, withholdsInstructions = false } = service.catalog ?? {};
  return {
    ...healthOf(service),
    tools: toolSet?.tools.size ?? 0,
    withheld: { tools: toolSet?.withheld.length ?? 0, instructions: withholdsInstructions },
    flawed: structuredClone(toolSet?.flawed) ?? { repaired: [], dropped: [] },
    warnings: [...(service.catalog?.warnings ?? [])],
    sessions: service.sessionCount,
    output: [...service.log.output],
  };
}

export function poolStatus(pool: Pool): PoolStatus {
  const { serviceViews, catalog } = pool.sharedView();
  return {
    services: pool.services.map(({ name }) => name),
    idlePatterns: serviceViews.every(({ toolSet }) => toolSet) ? catalog.idlePatterns : [],
  };
}
