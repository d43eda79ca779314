import { within } from "@internal/helpers";
import type { Logger } from "../../core/logger.ts";
import type { Readiness } from "../../http/routes.ts";
import type { FairSlots } from "../../limits/fair-slots.ts";
import type { Store, StoreUsage } from "../../store/store.ts";
import type { Generation } from "../generations.ts";
import { type PoolStatus, poolStatus, type ServiceStatus, serviceStatus } from "../status.ts";
import { type CallRates, RECENT_SECONDS, type RecentCalls } from "./recent-calls.ts";

const USAGE_WITHIN_MS = 3000;

/** The parts of a running server that a snapshot reads. */
export interface Observed {
  readonly current: () => Generation;
  readonly readiness: () => Promise<Readiness>;
  readonly probeStore: () => Promise<string | undefined>;
  readonly store: Store;
  readonly programSlots: FairSlots;
  readonly logger: Logger;
}

interface ServiceSnapshot extends Omit<ServiceStatus, "output"> {
  readonly inFlight: number;
  readonly waiting: number;
  readonly recent: CallRates;
}

/** The body of `GET /status`, and the source of the gauges. */
export interface Snapshot {
  readonly status: Readiness["status"];
  readonly recentSeconds: number;
  readonly services: Readonly<Record<string, ServiceSnapshot>>;
  readonly pools: Readonly<Record<string, PoolStatus & { readonly recent: CallRates }>>;
  readonly programs: number;
  readonly store: Partial<StoreUsage> & {
    readonly up: boolean;
    readonly reason: string | undefined;
    readonly maxResultBytes: number;
  };
  readonly lostLogLines: number | undefined;
}

export async function takeSnapshot(server: Observed, recent: RecentCalls): Promise<Snapshot> {
  const [{ status }, reason, usage] = await Promise.all([
    server.readiness(),
    server.probeStore(),
    usageOf(server.store),
  ]);
  const { services, pools, config } = server.current();
  return {
    status,
    recentSeconds: RECENT_SECONDS,
    services: Object.fromEntries(
      services.map((service) => {
        // What a program prints may be somebody's data, so it stays in the log.
        const { output: _output, ...state } = serviceStatus(service);
        const { used: inFlight, waiting } = service.gate.slots;
        const rates = recent.of("service", service.name);
        return [service.name, { ...state, inFlight, waiting, recent: rates }];
      }),
    ),
    pools: Object.fromEntries(
      pools
        .entries()
        .map(([name, { pool }]) => [
          name,
          { ...poolStatus(pool), recent: recent.of("pool", name) },
        ]),
    ),
    programs: server.programSlots.used,
    store: {
      up: reason === undefined,
      reason,
      resultBytes: usage?.resultBytes,
      fileBytes: usage?.fileBytes,
      warning: usage?.warning,
      maxResultBytes: config.limits.maxStoredBytes,
    },
    lostLogLines: server.logger.lostLines?.(),
  };
}

/** A store that is down must not take the other figures with it. */
async function usageOf(store: Store): Promise<StoreUsage | undefined> {
  const ask = async () => store.usage?.();
  return within(
    USAGE_WITHIN_MS,
    ask().catch(() => undefined),
  );
}
