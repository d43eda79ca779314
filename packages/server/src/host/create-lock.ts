import { ConfigError } from "../core/config-error.ts";
import { sortedJson } from "../core/json.ts";
import { consoleLogger, type Logger } from "../core/logger.ts";
import { type Lock, lockService } from "../pool/lock/lock.ts";
import { Service } from "../pool/service/service.ts";
import { createConnector } from "../sources/create-connector.ts";
import { parseConfig } from "./config/parse-config.ts";
import type { PoolServerConfig } from "./config/schema.ts";
import { serviceStatus } from "./status.ts";

/**
 * Lists every pooled service now, and gives the lock for what they offer, with its keys in order.
 * It rejects with a `ConfigError` unless all of them answer.
 */
export async function createLock(
  input: PoolServerConfig,
  { logger = consoleLogger }: { readonly logger?: Logger } = {},
): Promise<Lock> {
  const config = parseConfig(input);
  const { limits } = config;
  const services = [...config.services].map(([name, service]) => {
    const connector = createConnector(name, service, { limits, logger });
    return new Service({ name, config: service, limits, locked: undefined }, connector, logger);
  });
  try {
    await Promise.all(services.map(async ({ shared }) => shared?.firstListing));
    const issues = services
      .filter(({ shared }) => !shared?.session.catalog)
      .map((service) => ({
        path: `mcpServers.${service.name}`,
        message: `Its tools could not be listed (${serviceStatus(service).reason}). A lock needs every service: fix this one, or disable it.`,
      }));
    if (issues.length > 0) throw new ConfigError(issues);
    const entries = services.map(({ name, shared }) => {
      const catalog = shared?.session.catalog;
      return [name, catalog && lockService(catalog)];
    });
    return { version: 1, services: JSON.parse(sortedJson(Object.fromEntries(entries))) };
  } finally {
    await Promise.all(services.map((service) => service.close()));
  }
}
