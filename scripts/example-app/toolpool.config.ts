import type { PoolServerConfig } from "@toolpool/server";

declare const config: PoolServerConfig;
export default config;
