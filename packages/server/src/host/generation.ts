import { isDeepStrictEqual } from "node:util";
import type { Sandbox } from "@toolpool/sandbox";
import { InFlight } from "../core/in-flight.ts";
import type { Logger } from "../core/logger.ts";
import { type Admit, createAdmission } from "../http/admission/admit.ts";
import type { Cancellations } from "../http/cancellations.ts";
import { createPoolEndpoint, type PoolEndpoint } from "../http/pool-endpoint.ts";
import type { Served } from "../http/served.ts";
import { SignIns } from "../http/sign-in/sign-ins.ts";
import { Chain } from "../pool/chain/chain.ts";
import type { KeyedWrites } from "../pool/chain/keyed-writes.ts";
import { type Lock, lockedServiceIn, parseLock } from "../pool/lock/lock.ts";
import { Pool } from "../pool/pool.ts";
import { Service } from "../pool/service/service.ts";
import { createConnector } from "../sources/create-connector.ts";
import type { Store } from "../store/store.ts";
import { createSurface } from "../surface/create-surface.ts";
import { Pager } from "../surface/results/pager.ts";
import { Embeddings } from "../surface/search/embeddings.ts";
import type { Config } from "./config/parse-config.ts";
import { sandboxLoader } from "./load-sandbox.ts";
import { serviceStatus } from "./status.ts";

/** What outlives a change of config. */
export interface Shared {
  readonly logger: Logger;
  readonly store: Store;
  readonly writes: KeyedWrites;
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

/** The services and pools of one config. */
export class Generation implements Served {
  readonly config: Config;
  readonly admit: Admit;
  readonly services: readonly Service[];
  readonly signIns: SignIns;
  readonly pools = new Map<string, { pool: Pool; endpoint: PoolEndpoint }>();
  readonly inFlight = new InFlight();
  readonly #sandbox: Promise<Sandbox> | undefined;
  #isRetired = false;

  /** A service that `previous` has with the same setup is shared, with its sessions or its child. */
  constructor({ config, lock, loadSandbox }: Plan, shared: Shared, previous?: Generation) {
    const { logger, store, writes, cancellations } = shared;
    const { limits } = config;
    this.config = config;
    this.admit = createAdmission(config.agents, logger);
    this.#sandbox = loadSandbox?.();
    this.services = [...config.services].map(([name, service]) => {
      const setup = { name, config: service, limits, locked: lock && lockedServiceIn(lock, name) };
      const kept = previous?.services.find((old) => isDeepStrictEqual(old.setup, setup));
      return (
        kept ??
        new Service(setup, createConnector(name, service, { limits, logger, store }), logger)
      );
    });

    const signIns = new SignIns(this.services, { publicUrl: config.publicUrl, store, logger });
    this.signIns = signIns;

    const pager = new Pager(store, limits, logger);
    const embeddings = config.search && new Embeddings(config.search, store, logger);
    const { inFlight } = this;
    for (const [name, poolConfig] of config.pools) {
      const members = this.services.filter((service) => poolConfig.servers.includes(service.name));
      const pool = new Pool(name, poolConfig, members, limits, logger);
      const chain = new Chain(pool, writes);
      const surface = createSurface(chain, { pager, embeddings, sandbox: this.#sandbox });
      const endpoint = createPoolEndpoint({ chain, surface, cancellations, inFlight, signIns });
      this.pools.set(name, { pool, endpoint });
    }
  }

  /** Waits for the services that replace working ones, so that no call falls between the two. */
  async readyToReplace(previous: Generation): Promise<void> {
    const working = previous.services.filter((old) => serviceStatus(old).state === "ready");
    const replacements = this.services.filter(({ name }) =>
      working.some((old) => old.name === name),
    );
    await Promise.all(replacements.map(async ({ shared }) => shared?.firstListing));
  }

  /** Closes all that none of the `others` still uses. */
  async retire(others: Iterable<Generation>): Promise<void> {
    this.#isRetired = true;
    const inUse = new Set([...others].flatMap((other) => (other.#isRetired ? [] : other.services)));
    const unused = this.services.filter((service) => !inUse.has(service));
    await Promise.all([...unused, await this.#sandbox].map(async (part) => part?.close()));
  }
}
