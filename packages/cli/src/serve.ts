import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { createPoolServer, type PoolServerConfig } from "@toolpool/server";
import { destination, pino } from "pino";
import { CommandError, codeOf } from "./command-error.ts";
import { loadConfig } from "./load-config.ts";

export interface ServeOptions {
  readonly config: string;
  readonly port: number;
  readonly host: string;
  readonly state: string;
}

/** Serves until SIGINT or SIGTERM. The address goes to stdout, and the log to stderr. */
export async function serve(options: ServeOptions): Promise<void> {
  const config = (await loadConfig(options.config)) as PoolServerConfig;
  const logger = pino({ base: null }, destination({ fd: 2, sync: true }));
  const pools = createPoolServer(config, { logger, stateDir: options.state });
  const listener = getRequestListener(pools.fetch);
  const http = createServer((request, response) => void listener(request, response));
  // `on`, not `once`: a second Ctrl-C must not cut the clean-up short.
  const stopped = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, resolve);
  });
  try {
    console.log(`toolpool is listening on ${await listen(http, options)}`);
    await stopped;
  } finally {
    http.close();
    await pools.close();
    http.closeAllConnections();
  }
}

async function listen(http: Server, { port, host }: ServeOptions): Promise<string> {
  await once(http.listen(port, host), "listening").catch((error: unknown) => {
    throw new CommandError(
      `Cannot listen on ${host}, port ${port} (${codeOf(error)}). Choose another --port or --host.`,
    );
  });
  const { address, family, port: bound } = http.address() as AddressInfo;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${bound}`;
}
