import { createRequire } from "node:module";
import { isDeepStrictEqual } from "node:util";
import { type Config, parseConfig } from "../config/parse-config.ts";
import type { PoolServerConfig } from "../config/schema.ts";
import { ConfigError } from "../core/config-error.ts";
import { consoleLogger, type Logger } from "../core/logger.ts";
import { createSqliteStore } from "../store/sqlite-store.ts";
import type { Store } from "../store/store.ts";

type RedisPackage = typeof import("@toolpool/store-redis");

export function openStore(
  { store, limits }: Config,
  dir: string | undefined,
  logger: Logger,
  given?: object,
): Store {
  if (!store) return createSqliteStore(dir, limits.maxStoredBytes);
  const redis = (given as RedisPackage | undefined) ?? requireRedis();
  return redis.redisStore({
    url: store.redis,
    prefix: store.prefix,
    maxStoredBytes: limits.maxStoredBytes,
    onOutage: (reason) => logger.warn({ reason }, "The store is unavailable. Trying again."),
  });
}

/** For `toolpool doctor`. It changes nothing in the store, and rejects if that does not answer. */
export async function storeWarningOf(config: PoolServerConfig): Promise<string | undefined> {
  const store = openStore(parseConfig(config), undefined, { ...consoleLogger, warn() {} });
  try {
    return (await store.usage?.())?.warning;
  } finally {
    await store.close();
  }
}

function requireRedis(): RedisPackage {
  const require = createRequire(import.meta.url);
  try {
    require.resolve("@toolpool/store-redis");
  } catch {
    const message =
      'Install @toolpool/store-redis, then build and start again. With packages from a checkout, run there: scripts/pnpm add-to <app folder> --with store-redis. With packages from a registry: npm install @toolpool/store-redis. A bundled createPoolServer takes it in the "packages" option.';
    throw new ConfigError([{ path: "store", message }]);
  }
  return require("@toolpool/store-redis");
}

export function requireSameStore(next: Config, now: Config): void {
  const message = "The store is opened once. Restart the server to change this.";
  if (!isDeepStrictEqual(next.store, now.store))
    throw new ConfigError([{ path: "store", message }]);
  if (next.limits.maxStoredBytes !== now.limits.maxStoredBytes) {
    throw new ConfigError([{ path: "limits.maxStoredBytes", message }]);
  }
}
