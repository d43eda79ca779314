import type { PoolServerConfig } from "@toolpool/server";
import { type AppPool, isAppPool, loadAppPool } from "./app-pool.ts";
import { loadConfig } from "./load-config.ts";

/** A server's config, or the config of an app's own pool with what else the `app` says. Not yet checked. */
export async function loadPools(
  file: string,
): Promise<{ readonly config: PoolServerConfig; readonly app?: AppPool }> {
  if (!isAppPool(file)) return { config: (await loadConfig(file)) as PoolServerConfig };
  const app = await loadAppPool(file);
  return { config: app.config, app };
}
