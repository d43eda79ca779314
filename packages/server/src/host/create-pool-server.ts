import { checkOptionNames, isShortLivedHost, within } from "@internal/helpers";
import { KeyedWrites } from "../call/keyed-writes.ts";
import { parseConfig } from "../config/parse-config.ts";
import type { PoolServerConfig } from "../config/schema.ts";
import { ConfigError } from "../core/config-error.ts";
import { consoleLogger, type Logger } from "../core/logger.ts";
import { Cancellations } from "../http/direct-call.ts";
import { createRoutes, type Readiness } from "../http/routes.ts";
import { FairSlots } from "../limits/fair-slots.ts";
import { Quotas } from "../limits/quotas.ts";
import { createRateLimit } from "../limits/rate-limit.ts";
import { healthOf } from "../services/health.ts";
import type { Lock } from "../services/lock/lock.ts";
import { StateMarks } from "../services/state-marks.ts";
import type { Store } from "../store/store.ts";
import { PlanStore } from "../surface/plans/plan-store.ts";
import { Generations, prepare } from "./generations.ts";
import type { HostingOptions } from "./hosting.ts";
import { openStore, requireSameStore } from "./open-store.ts";
import { Observer } from "./operators/observer.ts";
import { logStoreWarnings, STORE_IS_DOWN, storeProbe } from "./readiness.ts";
import { type ServerStatus, statusOf } from "./status.ts";

export interface PoolServerOptions extends HostingOptions {
  /** Where warnings and audit lines go, such as a pino logger. Default: warnings to the console. */
  readonly logger?: Logger;
  /** Where to keep state, such as paged results. Without it, state ends with the process. */
  readonly stateDir?: string;
  /** In place of `stateDir` and the config's `store`. The server closes it. */
  readonly store?: Store;
  /** The content of a lock file. Tools that differ from it are withheld. */
  readonly lock?: Lock | undefined;
  /** Refuses a `Host` that is neither a loopback name nor in the config's `allowedHosts`. */
  readonly boundToLoopback?: boolean;
}

export interface PoolServer {
  /** Answers `POST /agent/<pool>`, the sign-in routes, the health checks and the operators' routes. */
  readonly fetch: (request: Request) => Promise<Response>;
  /**
   * Replaces the config and the lock. The new agents and policy hold at once, and calls that have
   * been sent finish. If this rejects with a `ConfigError`, nothing has changed.
   */
  readonly reload: (
    config: PoolServerConfig,
    options?: Pick<PoolServerOptions, "lock">,
  ) => Promise<void>;
  /** How each service and pool stands just now. It asks no service. */
  readonly status: () => ServerStatus;
  /** Refuses new requests, and waits up to `limits.drainMs` for calls in flight. */
  readonly drain: () => Promise<void>;
  /** Ends calls in flight, the connections to services and their child processes. */
  readonly close: () => Promise<void>;
}

const OPTION_NAMES: Record<keyof PoolServerOptions, true> = {
  basePath: true,
  boundToLoopback: true,
  ephemeral: true,
  lock: true,
  logger: true,
  onDemand: true,
  packages: true,
  stateDir: true,
  store: true,
};

// Calls that were just cut off still have outcomes to record.
const SETTLE_MS = 2000;

/**
 * Checks the config, throwing a `ConfigError` if it is wrong, and starts to load the services'
 * catalogs in the background, unless they connect on first use.
 *
 * @example
 * const pools = createPoolServer(config, { stateDir: ".toolpool" });
 * export default { fetch: pools.fetch };
 */
export function createPoolServer(
  input: PoolServerConfig,
  given: PoolServerOptions = {},
): PoolServer {
  checkOptionNames(
    given,
    OPTION_NAMES,
    (message) => new ConfigError([{ path: "options", message }]),
  );
  const options = { ...given, ephemeral: given.ephemeral ?? isShortLivedHost() };
  const { logger = consoleLogger } = options;
  const first = prepare(parseConfig(input), options.lock, options);
  const store =
    options.store ?? openStore(first.config, options.stateDir, logger, options.packages?.redis);
  const hasReplicas = options.store !== undefined || first.config.store !== undefined;
  const isDurable = hasReplicas || !options.ephemeral;
  const quotas = new Quotas();
  const writes = new KeyedWrites(store, quotas, logger, isDurable);
  const cancellations = new Cancellations(hasReplicas);
  const programSlots = new FairSlots();
  const probeStore = storeProbe(store);
  const generations = new Generations(first, {
    marks: new StateMarks(store, logger, hasReplicas),
    quotas,
    logger,
    store,
    probeStore,
    hosting: options,
    isDurable,
    writes,
    cancellations,
    programSlots,
    countCall: (call) => observer.countCall(call),
  });
  const stopStoreWarnings = logStoreWarnings(store, logger);
  const current = () => generations.current;
  const observer: Observer = new Observer({
    current,
    readiness,
    probeStore,
    store,
    programSlots,
    logger,
  });

  let closing: Promise<void> | undefined;
  let hasStarted = false;
  const firstWaits = generations.current.services.map(async (service) =>
    service.isIdle ? undefined : service.ready(),
  );
  void Promise.all(firstWaits).then(() => {
    hasStarted = true;
  });

  async function readiness(): Promise<Readiness> {
    if (generations.isStopping) return { status: "stopping" };
    if (!hasStarted) return { status: "starting" };
    const reason = await probeStore();
    if (reason === STORE_IS_DOWN) return { status: "degraded" };
    if (reason !== undefined) return { status: "degraded", reason };
    const states = generations.current.services.map((service) => healthOf(service).state);
    const allAnswer = states.every((state) => ["ready", "per_user", "idle"].includes(state));
    return { status: allAnswer ? "ready" : "degraded" };
  }

  async function closeAll(): Promise<void> {
    await generations.close();
    await within(
      SETTLE_MS,
      generations.idle().then(() => writes.owed.idle()),
    );
    writes.close();
    stopStoreWarnings();
    await store.close();
  }

  const routes = createRoutes({
    configs: generations,
    operatorPages: observer,
    plans: new PlanStore(store),
    readiness,
    quotas,
    limitRate: createRateLimit(store),
    basePath: first.config.basePath,
    boundToLoopback: options.boundToLoopback ?? false,
    logger,
  });

  return {
    fetch: routes,
    async reload(next, { lock } = {}) {
      const plan = prepare(parseConfig(next), lock, options);
      requireSameStore(plan.config, generations.current.config);
      await generations.replace(plan);
    },
    status() {
      const pools = [...current().pools.values()].map(({ pool }) => pool);
      return statusOf(current().services, pools);
    },
    async drain() {
      generations.isStopping = true;
      await within(generations.current.config.limits.drainMs, generations.idle());
    },
    async close() {
      closing ??= closeAll();
      await closing;
    },
  };
}
