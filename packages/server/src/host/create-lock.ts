import { pinsOf } from "../catalog/pins.ts";
import { type Config, parseConfig } from "../config/parse-config.ts";
import type { PoolServerConfig } from "../config/schema.ts";
import { ConfigError } from "../core/config-error.ts";
import { sortedJson } from "../core/json.ts";
import { consoleLogger } from "../core/logger.ts";
import { healthOf } from "../services/health.ts";
import { type Lock, lockService } from "../services/lock/lock.ts";
import { Service } from "../services/service.ts";
import { connectorFor } from "../sign-in/connector.ts";
import { traitsOf } from "../sources/service-config.ts";
import type { PoolServerOptions } from "./create-pool-server.ts";
import { openStore } from "./open-store.ts";

/**
 * Lists every pooled service now, and gives the lock for what they offer, with its keys in order.
 * It rejects with a `ConfigError` unless all of them answer. A service with `signIn` is listed with
 * the grant that `toolpool login` put in the server's store.
 *
 * @example
 * await writeFile("toolpool.lock.json", JSON.stringify(await createLock(config), null, 2));
 */
export async function createLock(
  input: PoolServerConfig,
  { logger = consoleLogger, stateDir }: Pick<PoolServerOptions, "logger" | "stateDir"> = {},
): Promise<Lock> {
  const config = parseConfig(input);
  const { limits } = config;
  const needsGrants = [...config.services.values()].some(
    (one) => one.url !== undefined && one.signIn,
  );
  const store = needsGrants
    ? openStore(config, stateDir, logger)
    : openStore({ ...config, store: undefined }, undefined, logger);
  const services = [...config.services].map(([name, service]) => {
    const own = connectorFor(name, service, { limits, logger, store });
    // With no person, `signIn` gives the operator's own grant.
    const connector =
      service.url !== undefined && service.signIn ? { ...own, isPersonal: false } : own;
    return new Service({ name, config: service, limits, locked: undefined }, connector, logger);
  });
  try {
    await Promise.all(services.map(async ({ firstListing }) => firstListing));
    const issues = services
      .filter(({ catalog }) => !catalog)
      .map((service) => ({
        path: `${traitsOf(service.setup.config).block}.${service.name}`,
        message: whyUnlisted(service),
      }));
    if (issues.length > 0) throw new ConfigError(issues);
    const entries = services.map(({ name, catalog, setup }) => [
      name,
      catalog && lockService(catalog, setup.config.toolSettings, pinnedOf(name, config)),
    ]);
    return { version: 1, services: JSON.parse(sortedJson(Object.fromEntries(entries))) };
  } finally {
    await Promise.all(services.map((service) => service.close()));
    await store.close();
  }
}

function pinnedOf(service: string, { pools }: Config): [name: string, pools: string[]][] {
  const pins = [...pools].flatMap(([pool, entry]) =>
    pinsOf(entry).map((pin) => ({ ...pin, pool })),
  );
  const byName = Map.groupBy(
    pins.filter(({ server }) => server === service),
    ({ name }) => name,
  );
  return [...byName].map(([name, same]) => [name, same.map(({ pool }) => pool).toSorted()]);
}

function whyUnlisted(service: Service): string {
  const { cause, reason } = healthOf(service);
  if (cause !== "needs_sign_in") {
    return `Its tools could not be listed (${reason}). A lock needs every service: fix this one, or disable it.`;
  }
  const flag = service.signIn?.per === "user" ? " --for-lock" : "";
  return `Its tools can be listed only after a sign-in. Run: toolpool login ${service.name}${flag}`;
}
