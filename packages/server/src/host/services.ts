import { isDeepStrictEqual } from "node:util";
import type { KnownSecrets } from "@internal/helpers";
import type { PoolConfig } from "../catalog/pool-config.ts";
import type { Config } from "../config/parse-config.ts";
import { IDENTITY } from "../core/identity.ts";
import type { Logger } from "../core/logger.ts";
import { healthOf } from "../services/health.ts";
import { enforcedOn, type Lock } from "../services/lock/lock.ts";
import { haveSamePolicy } from "../services/policy.ts";
import { Service, type ServiceSetup } from "../services/service.ts";
import type { OnDemand } from "../services/sessions.ts";
import type { StateMarks } from "../services/state-marks.ts";
import { connectorFor } from "../sign-in/connector.ts";
import { type ServiceConfig, traitsOf } from "../sources/service-config.ts";
import { SavedCatalog } from "../store/saved-catalog.ts";
import type { Store } from "../store/store.ts";
import type { HostingOptions } from "./hosting.ts";

interface ServiceParts {
  readonly logger: Logger;
  readonly store: Store;
  readonly secrets: KnownSecrets;
  readonly hosting: HostingOptions;
  readonly marks: StateMarks;
}

/** A config's services. One of the `running` with the same setup is kept, with its sessions or its child. */
export function startServices(
  { config, lock }: { readonly config: Config; readonly lock: Lock | undefined },
  { logger, store, secrets, hosting, marks }: ServiceParts,
  running: readonly Service[] = [],
): Service[] {
  const { limits } = config;
  return [...config.services].map(([name, entry]) => {
    const namesakes = running.filter((old) => old.name === name);
    const setup = { name, config: entry, limits, locked: lock && enforcedOn(lock, name) };
    const connector = () => connectorFor(name, entry, { limits, logger, store, secrets });
    const service =
      namesakes.find((old) => isDeepStrictEqual(old.setup, setup)) ??
      new Service(setup, connector(), logger, {
        gate: namesakes[0]?.gate,
        demand: onDemandOf(setup, store, hosting),
        isEphemeral: hosting.ephemeral,
        marks,
      });
    service.gate.configure({
      limits,
      slots: entry.maxConcurrentCalls ?? limits.maxConcurrentCalls,
      hasSeveralAgents: hasSeveralAgents(config, ({ servers }) => servers.includes(name)),
    });
    return service;
  });
}

function onDemandOf(
  { name, config, limits, locked }: ServiceSetup & { readonly config: ServiceConfig },
  store: Store,
  hosting: HostingOptions,
): OnDemand | undefined {
  const isOnDemand = config.onDemand ?? hosting.onDemand ?? hosting.ephemeral;
  if (!isOnDemand || hosting.onDemand === false) return undefined;
  const { idleMs } = config;
  if (traitsOf(config).listsLocally) return { idleMs, saved: undefined };
  // An adapter is code, which cannot be compared from one process to the next.
  const written = { ...config, auth: "auth" in config && config.auth !== undefined };
  // All that decides what is made of a listing, since a catalog is saved as it was read.
  const setup = [name, written, locked ?? null, limits.maxJsonDepth, IDENTITY.version];
  return { idleMs, saved: new SavedCatalog(store, setup, limits.savedCatalogMs) };
}

export function hasSeveralAgents(
  { pools }: Config,
  counts: (pool: PoolConfig) => boolean,
): boolean {
  return new Set(pools.values().flatMap((pool) => (counts(pool) ? pool.agents : []))).size > 1;
}

/**
 * The working service that may serve until `next` has listed its tools, so that no call falls
 * between the two. None may where the change could take access away.
 */
export function standInFor(next: Service, serving: readonly Service[]): Service | undefined {
  if (healthOf(next).state !== "starting") return undefined;
  return serving.find(
    (old) => old.name === next.name && healthOf(old).state === "ready" && haveSamePolicy(old, next),
  );
}
