import { KnownSecrets } from "@internal/helpers";
import type { Sandbox } from "@toolpool/sandbox";
import type { EndedCall } from "../call/audit.ts";
import { Chain } from "../call/chain.ts";
import type { KeyedWrites } from "../call/keyed-writes.ts";
import { Pool } from "../catalog/pool.ts";
import type { Config } from "../config/parse-config.ts";
import { InFlight } from "../core/in-flight.ts";
import type { Logger } from "../core/logger.ts";
import type { ActiveConfig } from "../http/active-config.ts";
import { type Admit, createAdmission } from "../http/admission/admit.ts";
import type { Cancellations } from "../http/direct-call.ts";
import { createPoolEndpoint, type PoolEndpoint } from "../http/pool-endpoint.ts";
import type { FairSlots } from "../limits/fair-slots.ts";
import type { Quotas } from "../limits/quotas.ts";
import { Compactor } from "../result/compact/compactor.ts";
import { Files } from "../result/files.ts";
import { Links } from "../result/links.ts";
import { Pager } from "../result/pager.ts";
import { Presenter } from "../result/presenter.ts";
import { accountTools } from "../services/account-tools.ts";
import { type Lock, parseLock } from "../services/lock/lock.ts";
import type { Service } from "../services/service.ts";
import type { StateMarks } from "../services/state-marks.ts";
import { SignIns } from "../sign-in/pages/sign-ins.ts";
import type { Store } from "../store/store.ts";
import { createSurface } from "../surface/create-surface.ts";
import { PlanStore } from "../surface/plans/plan-store.ts";
import { Embeddings } from "../surface/search/embeddings.ts";
import { basePathOf, type HostingOptions } from "./hosting.ts";
import { sandboxLoader } from "./load-sandbox.ts";
import { hasSeveralAgents, standInFor, startServices } from "./services.ts";

/** What outlives a change of config. */
export interface Shared {
  readonly logger: Logger;
  readonly store: Store;
  readonly probeStore: () => Promise<string | undefined>;
  readonly hosting: HostingOptions;
  /** Whether the store outlasts the process, as far as is known. */
  readonly isDurable: boolean;
  readonly writes: KeyedWrites;
  readonly marks: StateMarks;
  /** A key that a reload has replaced may still be valid, so it stays known. */
  readonly secrets: KnownSecrets;
  readonly quotas: Quotas;
  readonly cancellations: Cancellations;
  readonly programSlots: FairSlots;
  readonly countCall: (call: EndedCall) => void;
  readonly configs: { readonly current: ActiveConfig };
}

export interface Plan {
  readonly config: Config & { readonly basePath: string };
  readonly lock: Lock | undefined;
  readonly loadSandbox: ((logger: Logger) => Promise<Sandbox>) | undefined;
}

/** Every check that can throw, made before anything is opened or started. */
export function prepare(parsed: Config, lock: Lock | undefined, hosting: HostingOptions): Plan {
  const loadSandbox = sandboxLoader(parsed, hosting.packages?.sandbox);
  const basePath = basePathOf(hosting.basePath);
  // A public URL with a path of its own is whole: a proxy may have changed the path.
  const isOrigin = parsed.publicUrl !== undefined && new URL(parsed.publicUrl).pathname === "/";
  const publicUrl = isOrigin ? parsed.publicUrl + basePath : parsed.publicUrl;
  const config = { ...parsed, publicUrl, basePath };
  return { config, lock: lock === undefined ? undefined : parseLock(lock), loadSandbox };
}

/** The services and pools of one config. */
export class Generation implements ActiveConfig {
  readonly config: Plan["config"];
  readonly admit: Admit;
  readonly services: readonly Service[];
  readonly signIns: SignIns;
  readonly pools = new Map<string, { pool: Pool; endpoint: PoolEndpoint }>();
  readonly inFlight = new InFlight();
  readonly #sandbox: Promise<Sandbox> | undefined;

  constructor({ config, loadSandbox }: Plan, services: readonly Service[], shared: Shared) {
    const { logger, store, writes, cancellations, programSlots, isDurable } = shared;
    const { limits } = config;
    this.config = config;
    this.admit = createAdmission(config.agents, logger);
    this.#sandbox = loadSandbox?.(logger);
    this.services = services;
    programSlots.configure({
      slots: limits.maxConcurrentPrograms,
      maxWaiting: 0,
      hasSeveralAgents: hasSeveralAgents(config, ({ code }) => code !== false),
    });

    const signIns = new SignIns(this.services, { site: config, store, isDurable, logger });
    this.signIns = signIns;

    const pager = new Pager(store, limits, logger);
    const files = new Files(store, limits);
    const compactor = new Compactor(pager, isDurable);
    const presenter = new Presenter(pager, files, compactor, limits.maxResultBytes);
    const embeddings = config.search && new Embeddings(config.search, store, logger);
    const { inFlight } = this;
    for (const [name, poolConfig] of config.pools) {
      const members = this.services.filter((service) => poolConfig.servers.includes(service.name));
      const accounts = accountTools({ ...poolConfig, name }, signIns, limits, logger);
      const pool = new Pool(name, poolConfig, members, limits, logger, accounts);
      const chain = new Chain(pool, {
        writes,
        quotas: shared.quotas,
        files,
        links: new Links(store, limits),
        hooks: config.hooks,
        auditSecrets: config.audit?.arguments ? shared.secrets : undefined,
        configs: shared.configs,
        onEnd: config.operators && shared.countCall,
      });
      const surface = createSurface(chain, {
        pager,
        presenter,
        embeddings,
        sandbox: this.#sandbox,
        programSlots,
        plans: new PlanStore(store),
        probeStore: shared.probeStore,
      });
      const endpoint = createPoolEndpoint({ chain, surface, cancellations, inFlight, signIns });
      this.pools.set(name, { pool, endpoint });
    }
  }

  /** Its services are not its own: a later config may keep them. */
  async close(): Promise<void> {
    await (await this.#sandbox)?.close();
  }
}

/** The config in force, and the older ones that still have calls in flight. */
export class Generations {
  current: Generation;
  /** Once set, new requests and reloads are refused. */
  isStopping = false;
  readonly #shared: Shared;
  readonly #live = new Set<Generation>();
  /** The services of each reload that is waiting for them to list their tools. */
  readonly #starting = new Set<readonly Service[]>();
  readonly #running = new Set<Service>();
  #isClosed = false;

  constructor(plan: Plan, shared: Omit<Shared, "configs" | "secrets">) {
    this.#shared = { ...shared, secrets: new KnownSecrets(), configs: this };
    this.current = this.#create(plan, this.#start(plan));
  }

  /** The new agents and policy hold from this call on. Only a replaced service may take longer. */
  async replace(plan: Plan): Promise<void> {
    if (this.isStopping) return;
    const services = this.#start(plan);
    const standIns = services.map((service) => standInFor(service, this.current.services));
    const awaited = services.filter((_service, index) => standIns[index]);
    this.#starting.add(services);
    const meanwhile = this.#install(
      plan,
      services.map((service, at) => standIns[at] ?? service),
    );
    await Promise.all(awaited.map(async ({ firstListing }) => firstListing));
    const isNewest = this.current === meanwhile && !this.#isClosed;
    if (awaited.length > 0 && isNewest) this.#install(plan, services);
    this.#starting.delete(services);
    void this.#closeUnused();
  }

  async idle(): Promise<void> {
    await Promise.all([...this.#live].map(({ inFlight }) => inFlight.idle()));
  }

  /** Ends the calls in flight. */
  async close(): Promise<void> {
    this.isStopping = true;
    this.#isClosed = true;
    await Promise.all([...this.#running, ...this.#live].map((part) => part.close()));
  }

  #start(plan: Plan): Service[] {
    const services = startServices(plan, this.#shared, [...this.#inUse()]);
    for (const service of services) this.#running.add(service);
    return services;
  }

  #create(plan: Plan, services: readonly Service[]): Generation {
    const generation = new Generation(plan, services, this.#shared);
    this.#live.add(generation);
    return generation;
  }

  #install(plan: Plan, services: readonly Service[]): Generation {
    const old = this.current;
    this.current = this.#create(plan, services);
    void old.inFlight.idle().then(async () => {
      this.#live.delete(old);
      await Promise.all([old.close(), this.#closeUnused()]);
    });
    return this.current;
  }

  #inUse(): Set<Service> {
    return new Set([...[...this.#live].map(({ services }) => services), ...this.#starting].flat());
  }

  async #closeUnused(): Promise<void> {
    const unused = [...this.#running.difference(this.#inUse())];
    await Promise.all(unused.map((service) => service.close()));
    for (const service of unused) this.#running.delete(service);
  }
}
