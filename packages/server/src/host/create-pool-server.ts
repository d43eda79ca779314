import { within } from "@internal/helpers";
import { consoleLogger, type Logger } from "../core/logger.ts";
import { Cancellations } from "../http/cancellations.ts";
import { createRateLimit } from "../http/rate-limit.ts";
import { createRoutes, type Readiness } from "../http/routes.ts";
import { KeyedWrites } from "../pool/chain/keyed-writes.ts";
import type { Lock } from "../pool/lock/lock.ts";
import type { Store } from "../store/store.ts";
import { parseConfig } from "./config/parse-config.ts";
import type { PoolServerConfig } from "./config/schema.ts";
import { Generation, prepare, type Shared } from "./generation.ts";
import { openStore, requireSameStore } from "./open-store.ts";
import { type ServerStatus, serviceStatus, statusOf } from "./status.ts";

export interface PoolServerOptions {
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
  /** Answers `POST /agent/<pool>`, the sign-in routes, `GET /healthz` and `GET /readyz`. */
  readonly fetch: (request: Request) => Promise<Response>;
  /**
   * Replaces the config and the lock. Calls in flight finish under the old ones, which stay in
   * force if this rejects with a `ConfigError`.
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

// Calls that were just cut off still have outcomes to record.
const SETTLE_MS = 2000;

/**
 * Checks the config, throwing a `ConfigError` if it is wrong, and starts to load the services'
 * catalogs in the background.
 */
export function createPoolServer(
  input: PoolServerConfig,
  options: PoolServerOptions = {},
): PoolServer {
  const { logger = consoleLogger } = options;
  const first = prepare(parseConfig(input), options.lock);
  const store = options.store ?? openStore(first.config, options.stateDir, logger);
  const hasReplicas = options.store !== undefined || first.config.store !== undefined;
  const writes = new KeyedWrites(store, logger);
  const shared: Shared = { logger, store, writes, cancellations: new Cancellations(hasReplicas) };

  let current = new Generation(first, shared);
  const live = new Set([current]);
  const allIdle = () => Promise.all([...live].map(({ inFlight }) => inFlight.idle()));
  let reloading = Promise.resolve();
  let closing: Promise<void> | undefined;
  let isStopping = false;
  let hasStarted = false;
  void Promise.all(current.services.map(async ({ shared }) => shared?.ready())).then(() => {
    hasStarted = true;
  });

  async function replace(next: PoolServerConfig, lock: Lock | undefined): Promise<void> {
    const plan = prepare(parseConfig(next), lock);
    requireSameStore(plan.config, current.config);
    if (isStopping) return;
    const [old, fresh] = [current, new Generation(plan, shared, current)];
    live.add(fresh);
    await fresh.readyToReplace(old);
    current = fresh;
    void old.inFlight.idle().then(async () => {
      await old.retire(live);
      live.delete(old);
    });
  }

  async function readiness(): Promise<Readiness> {
    if (isStopping) return "stopping";
    if (!hasStarted) return "starting";
    const storeAnswers = await store.get("ready").then(
      () => true,
      () => false,
    );
    const states = current.services.map((service) => serviceStatus(service).state);
    const allAnswer = states.every((state) => state === "ready" || state === "per_user");
    return storeAnswers && allAnswer ? "ready" : "degraded";
  }

  async function closeAll(): Promise<void> {
    isStopping = true;
    await Promise.all([...live].map((generation) => generation.retire([])));
    await within(
      SETTLE_MS,
      allIdle().then(() => writes.owed.idle()),
    );
    writes.close();
    await store.close();
  }

  const routes = createRoutes({
    current: () => current,
    isStopping: () => isStopping,
    readiness,
    limitRate: createRateLimit(store),
    boundToLoopback: options.boundToLoopback ?? false,
    logger,
  });

  return {
    fetch: async (request) => routes(request),
    reload(next, { lock } = {}) {
      const replaced = reloading.then(() => replace(next, lock));
      reloading = replaced.catch(() => {});
      return replaced;
    },
    status() {
      const pools = [...current.pools.values()].map(({ pool }) => pool);
      return statusOf(current.services, pools);
    },
    async drain() {
      isStopping = true;
      await within(current.config.limits.drainMs, allIdle());
    },
    async close() {
      closing ??= closeAll();
      await closing;
    },
  };
}
