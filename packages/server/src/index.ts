export { ConfigError, type ConfigIssue } from "./config/config-error.ts";
export { defineConfig } from "./config/define-config.ts";
export type { PoolServerConfig } from "./config/schema.ts";
export type { ServiceAuth } from "./config/service-schema.ts";
export { createPoolServer, type PoolServer, type PoolServerOptions } from "./create-pool-server.ts";
export type { Logger } from "./logger.ts";
