import type { PoolServerOptions } from "./index.ts";

type Packages = NonNullable<PoolServerOptions["packages"]>;

/**
 * Redis's package if the app has it, in a way that a bundler can follow. It is exported for
 * `@toolpool/eve`, whose own imports eve requires to exist, and is not part of the public API.
 *
 * @example createPoolServer(config, { packages: { redis: await importRedis() } });
 */
export async function importRedis(): Promise<Packages["redis"]> {
  try {
    return await import("@toolpool/store-redis");
  } catch (error) {
    // The server then says how to install it.
    if (Object(error).code === "ERR_MODULE_NOT_FOUND") return undefined;
    throw error;
  }
}
