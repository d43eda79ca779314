import { Hono } from "hono";
import { createCallRunner } from "./calls/call-runner.ts";
import { loadSandbox } from "./code/load-sandbox.ts";
import { parseConfig } from "./config/parse-config.ts";
import type { PoolServerConfig } from "./config/schema.ts";
import { createAdmission } from "./http/admission.ts";
import { createPoolEndpoint, type PoolEndpoint } from "./http/pool-endpoint.ts";
import { readMessage } from "./http/read-message.ts";
import { refusal } from "./http/refusal.ts";
import { consoleLogger, type Logger } from "./logger.ts";
import { Pool } from "./pools/pool.ts";
import { Pager } from "./results/pager.ts";
import { Service } from "./services/service.ts";
import { createSqliteStore } from "./store/sqlite-store.ts";
import { createSurface } from "./surfaces/create-surface.ts";
import { KeyedWrites } from "./writes/keyed-writes.ts";

export interface PoolServerOptions {
  /** Where warnings go, such as a pino logger. Default: the console. */
  readonly logger?: Logger;
  /** Where to keep state, such as paged results. Without it, state ends with the process. */
  readonly stateDir?: string;
}

export interface PoolServer {
  /** Answers `POST /agent/<pool>` and `GET /healthz`. */
  readonly fetch: (request: Request) => Promise<Response>;
  /** Ends calls in flight, the connections to services and their child processes. */
  readonly close: () => Promise<void>;
}

/**
 * Checks the config, throwing a `ConfigError` if it is wrong, and starts to load the services'
 * catalogs in the background.
 */
export function createPoolServer(
  input: PoolServerConfig,
  { logger = consoleLogger, stateDir }: PoolServerOptions = {},
): PoolServer {
  const config = parseConfig(input);
  const { limits } = config;
  const admit = createAdmission(config.agents, logger);
  const sandbox = loadSandbox(config);
  const store = createSqliteStore(stateDir, limits.maxStoredBytes);
  const pager = new Pager(store, limits, logger);

  const writes = new KeyedWrites(store, limits.writeKeyTtlMs, logger);
  const pooled = new Set([...config.pools.values()].flatMap((pool) => pool.servers));
  const services = [...config.services]
    .filter(([name]) => pooled.has(name))
    .map(([name, service]) => new Service(name, service, limits, logger));

  const endpoints = new Map<string, PoolEndpoint>();
  for (const [name, poolConfig] of config.pools) {
    const members = services.filter((service) => poolConfig.servers.includes(service.name));
    const pool = new Pool(name, poolConfig, members, limits, logger);
    const surface = createSurface(pool, pager, sandbox);
    const runCall = createCallRunner(pool, surface, pager, writes);
    endpoints.set(name, createPoolEndpoint(pool, surface, runCall));
  }

  async function closeAll(): Promise<void> {
    await Promise.all(
      [...endpoints.values(), ...services, await sandbox].map(async (part) => part?.close()),
    );
    await store.close();
  }

  let closing: Promise<void> | undefined;
  const app = new Hono({ strict: false });
  app.get("/healthz", (c) => c.json({ status: "ok" }));
  app.all("/agent/:pool", async (c) => {
    const request = c.req.raw;
    const agent = await admit(request.headers.get("authorization"));
    if (typeof agent !== "string") return agent;

    const name = c.req.param("pool");
    const endpoint = config.pools.get(name)?.agents.includes(agent) && endpoints.get(name);
    if (!endpoint) {
      // One answer for both cases, so that an agent cannot learn which pools exist.
      return refusal(
        "pool_not_found",
        'This agent has no such pool. Check the name, and the pool\'s "agents".',
      );
    }
    if (request.method !== "POST") {
      return refusal("method_not_allowed", "Use POST: a pool keeps no sessions.", {
        allow: "POST",
      });
    }
    const body = await readMessage(request, limits);
    return body instanceof Response ? body : endpoint.serve(request, body.message, agent);
  });
  app.notFound(() => refusal("not_found", "Pools are at /agent/<pool>."));
  app.onError((error) => {
    logger.warn({ error: error.name }, "A request failed");
    return refusal("internal_error", "The pool server failed. See its log.");
  });

  return {
    fetch: async (request) =>
      closing ? refusal("shutting_down", "The pool server is stopping.") : app.fetch(request),
    async close() {
      closing ??= closeAll();
      await closing;
    },
  };
}
