import { isDeepStrictEqual } from "node:util";
import type { Sandbox } from "@toolpool/sandbox";
import { InFlight } from "../core/in-flight.ts";
import type { Logger } from "../core/logger.ts";
import { type Admit, createAdmission } from "../http/admission/admit.ts";
import type { Cancellations } from "../http/cancellations.ts";
import { createPoolEndpoint, type PoolEndpoint } from "../http/pool-endpoint.ts";
import { createCallRunner, type RunCall } from "../pool/chain/chain.ts";
import { KeyedWrites } from "../pool/chain/keyed-writes.ts";
import { type Lock, lockedServiceIn, parseLock } from "../pool/lock/lock.ts";
import { Pool } from "../pool/pool.ts";
import { Service } from "../pool/service/service.ts";
import type { Store } from "../store/store.ts";
import { createSurface } from "../surface/create-surface.ts";
import { Pager } from "../surface/results/pager.ts";
import type { Config } from "./config/parse-config.ts";
import { sandboxLoader } from "./load-sandbox.ts";

/** What outlives a change of config. */
export interface Shared {
  readonly logger: Logger;
  readonly store: Store;
  readonly cancellations: Cancellations;
}

interface Plan {
  readonly config: Config;
  readonly lock: Lock | undefined;
  readonly loadSandbox: (() => Promise<Sandbox>) | undefined;
}

/** Every check that can throw, made before anything is opened or started. */
export function prepare(config: Config, lock: Lock | undefined): Plan {
  const loadSandbox = sandboxLoader(config);
  return { config, lock: lock === undefined ? undefined : parseLock(lock), loadSandbox };
}

/** The pools of one config. A request is served from start to end by the generation it found. */
export class Generation {
  readonly config: Config;
  readonly admit: Admit;
  readonly services: readonly Service[];
  readonly endpoints = new Map<string, PoolEndpoint>();
  readonly inFlight = new InFlight();
  readonly #sandbox: Promise<Sandbox> | undefined;
  #isRetired = false;

  /** A service that `previous` has with the same setup is shared, with its session or its child. */
  constructor({ config, lock, loadSandbox }: Plan, shared: Shared, previous?: Generation) {
    const { logger, store, cancellations } = shared;
    const { limits } = config;
    this.config = config;
    this.admit = createAdmission(config.agents, logger);
    this.#sandbox = loadSandbox?.();
    this.services = [...config.services].map(([name, service]) => {
      const setup = { name, config: service, limits, locked: lock && lockedServiceIn(lock, name) };
      const kept = previous?.services.find((old) => isDeepStrictEqual(old.setup, setup));
      return kept ?? new Service(setup, logger);
    });

    const pager = new Pager(store, limits, logger);
    const writes = new KeyedWrites(store, limits.writeKeyTtlMs, logger);
    for (const [name, poolConfig] of config.pools) {
      const members = this.services.filter((service) => poolConfig.servers.includes(service.name));
      const pool = new Pool(name, poolConfig, members, limits, logger);
      const surface = createSurface(pool, pager, this.#sandbox);
      const run = createCallRunner(pool, surface, pager, writes);
      // A streamed call outlives its request's handler.
      const runCall: RunCall = (call, caller) => this.inFlight.track(run(call, caller));
      this.endpoints.set(name, createPoolEndpoint({ pool, surface, runCall, cancellations }));
    }
  }

  /** Waits for the services that replace working ones, so that no call falls between the two. */
  async ableToSucceed(previous: Generation): Promise<void> {
    const working = previous.services.filter((old) => old.isAvailable).map(({ name }) => name);
    const replacements = this.services.filter(({ name }) => working.includes(name));
    await Promise.all(replacements.map(({ tried }) => tried));
  }

  /** Closes all that none of the `others` still uses. */
  async retire(others: Iterable<Generation>): Promise<void> {
    this.#isRetired = true;
    const inUse = new Set([...others].flatMap((other) => (other.#isRetired ? [] : other.services)));
    const unused = this.services.filter((service) => !inUse.has(service));
    await Promise.all([...unused, await this.#sandbox].map(async (part) => part?.close()));
  }
}
