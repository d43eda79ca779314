import type { PoolServerConfig } from "./schema.ts";

/** Types a `toolpool.config.ts`. The config is checked when the server starts. */
export function defineConfig(config: PoolServerConfig): PoolServerConfig {
  return config;
}
