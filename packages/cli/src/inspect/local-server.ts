import { randomUUID } from "node:crypto";
import { constants } from "node:os";
import { join } from "node:path";
import { isSwitchedOff } from "@internal/helpers";
import {
  ConfigError,
  createPoolServer,
  type PoolServer,
  type PoolServerConfig,
  type PoolServerOptions,
  type ServerStatus,
} from "@toolpool/server";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { APP_STATE } from "../init/places.ts";
import { loadPools } from "../load-pools.ts";
import { lockFileOf, readLock } from "../lock-file.ts";
import { stateDirOf } from "../state-dir.ts";
import { createToken } from "../token.ts";
import type { McpEndpoint, TargetOptions } from "./target.ts";

const OWN_AGENT = "toolpool-cli";
// The probe searches for many queries in a row, which the config's own rate must not stop.
const UNLIMITED = 1e9;
/** Apart from the running app's state, and in a folder that git ignores. */
const APP_CALLS = join(APP_STATE, "toolpool-calls");
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

// Only what is needed to add an agent. The server checks the rest, and explains a wrong shape.
const block = z.record(z.string(), z.looseObject({})).optional();
const outline = z.looseObject({
  mcpServers: block,
  servers: block,
  apis: block,
  pools: z.record(
    z.string(),
    z.looseObject({ servers: z.array(z.string()), agents: z.array(z.string()) }),
  ),
  agents: z.record(z.string(), z.unknown()),
  limits: z.looseObject({}).optional(),
});

const SILENT = { info() {}, warn() {} };

export interface LocalService {
  readonly name: string;
  /** Its entry in the config, as it is written. */
  readonly entry: Readonly<Record<string, unknown>>;
  /** Whether any agent that can use it says who is asking. */
  readonly hasPeople: boolean;
}

/** A config's pools, served in this process to an agent that exists only here. */
export interface LocalServer extends AsyncDisposable {
  /** As it is written. */
  readonly config: PoolServerConfig;
  readonly pools: readonly string[];
  /** The services of those pools. */
  readonly services: readonly LocalService[];
  status(): ServerStatus;
  target(pool: string): McpEndpoint;
}

export interface LocalSettings {
  /** In place of each pool's own. */
  readonly poolSettings?: object;
  /** Whether a later command must find the results and files that this one stores. */
  readonly keepsResults?: boolean;
}

/** It listens on no port, and opens the server's state only for a shared grant. */
export async function startLocalServer(
  file: string,
  options: TargetOptions,
  { poolSettings, keepsResults }: LocalSettings = {},
): Promise<LocalServer> {
  const { config: input, app } = await loadPools(file);
  const config = outline.safeParse(input).data;
  const pools = Object.entries(config?.pools ?? {}).filter(
    ([name]) => name === (options.pool ?? name),
  );
  if (config && options.pool && pools.length === 0) {
    const names = Object.keys(config.pools).join(", ");
    throw new CommandError(`${file} has no pool "${options.pool}". Its pools are: ${names}.`);
  }

  const { token, tokenSha256 } = createToken();
  const timeoutMs = options.timeout * 1000;
  const entries = { ...config?.servers, ...config?.mcpServers, ...config?.apis };
  const services = [...new Set(pools.flatMap(([, pool]) => pool.servers))].map((name) => ({
    name,
    entry: entries[name] ?? {},
    hasPeople: pools.some(
      ([, { servers, agents }]) =>
        servers.includes(name) && agents.some((agent) => namesPeople(config?.agents[agent])),
    ),
  }));
  const needsGrants = services.some(
    ({ entry }) => !isSwitchedOff(entry) && Object(entry.signIn).per === "pool",
  );
  const withOwnAgent = config && {
    ...config,
    pools: Object.fromEntries(
      pools.map(([name, pool]) => [
        name,
        { ...pool, ...poolSettings, agents: [...pool.agents, OWN_AGENT] },
      ]),
    ),
    agents: {
      ...config.agents,
      [OWN_AGENT]: { tokenSha256: [tokenSha256], requestsPerMinute: UNLIMITED },
    },
    // A running server is warm. This one may have to wait for `npx` to download a service.
    limits: { ...config.limits, catalogWaitMs: timeoutMs },
    // Looking must not touch the state of running replicas, but a refreshed grant has to be kept.
    store: needsGrants ? config.store : undefined,
  };
  const stateDir = stateDirOf(file, options.state ?? app?.stateDir);
  const callsDir = app && options.state === undefined ? APP_CALLS : join(stateDir, "calls");
  const resultsDir = keepsResults ? callsDir : undefined;
  const server = start(withOwnAgent ?? input, {
    lock: app ? app.lock : readLock(lockFileOf({ config: file }), false),
    // A saved catalog would hide a service that no longer starts.
    onDemand: false,
    stateDir: needsGrants ? stateDir : resultsDir,
  });

  // Local services run in process groups of their own, which Ctrl-C does not reach.
  const interrupt = (signal: (typeof SIGNALS)[number]) =>
    void server.close().finally(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, interrupt);

  return {
    config: input,
    pools: pools.map(([name]) => name),
    services,
    status: server.status,
    target: (pool) => ({
      url: new URL(`http://localhost/agent/${pool}`),
      token,
      fetch: server.fetch,
      conversation: randomUUID(),
      // Longer than the server waits, so that it is the one to name a slow service.
      timeoutMs: timeoutMs + 10_000,
    }),
    async [Symbol.asyncDispose]() {
      await server.close();
      for (const signal of SIGNALS) process.off(signal, interrupt);
    },
  };
}

function namesPeople(agent: unknown): boolean {
  const { users, oidc } = Object(agent);
  return Boolean(users || oidc?.userClaim);
}

function start(config: unknown, options: PoolServerOptions): PoolServer {
  try {
    return createPoolServer(config as PoolServerConfig, { ...options, logger: SILENT });
  } catch (error) {
    if (!ConfigError.is(error)) throw error;
    // The user knows nothing of our agent, so a list of the agents to choose from leaves it out.
    const ours = new RegExp(`, (?:or use one of: )?${OWN_AGENT}`);
    throw new ConfigError(
      error.issues.map(({ path, message }) => ({ path, message: message.replace(ours, "") })),
    );
  }
}
