import { constants } from "node:os";
import {
  ConfigError,
  createPoolServer,
  type Lock,
  type PoolServer,
  type PoolServerConfig,
} from "@toolpool/server";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { loadConfig } from "../load-config.ts";
import { lockFileOf, readLock } from "../lock-file.ts";
import { createToken } from "../token.ts";
import type { Target, TargetOptions } from "./target.ts";

const OWN_AGENT = "toolpool-cli";
const SIGNALS = ["SIGINT", "SIGTERM"] as const;

// Only what is needed to add an agent. The server checks the rest, and explains a wrong shape.
const services = z.record(z.string(), z.looseObject({})).optional();
const outline = z.looseObject({
  mcpServers: services,
  servers: services,
  pools: z.record(
    z.string(),
    z.looseObject({ servers: z.array(z.string()), agents: z.array(z.string()) }),
  ),
  agents: z.looseObject({}),
  limits: z.looseObject({}).optional(),
});

type LogEntry = Record<string, unknown> & { readonly message: string };

/** A config's pools, served in this process to an agent that exists only here. */
export interface LocalServer extends AsyncDisposable {
  readonly pools: readonly string[];
  /** The services of those pools. */
  readonly services: readonly { readonly name: string; readonly isDisabled: boolean }[];
  readonly log: readonly LogEntry[];
  target(pool: string): Target;
}

/** It listens on no port and keeps no state. `poolSettings` replace those of each pool. */
export async function startLocalServer(
  file: string,
  options: TargetOptions,
  poolSettings: object = {},
): Promise<LocalServer> {
  const input = await loadConfig(file);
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
  const withOwnAgent = config && {
    ...config,
    pools: Object.fromEntries(
      pools.map(([name, pool]) => [
        name,
        { ...pool, ...poolSettings, agents: [...pool.agents, OWN_AGENT] },
      ]),
    ),
    agents: { ...config.agents, [OWN_AGENT]: { tokenSha256: [tokenSha256] } },
    // A running server is warm. This one may have to wait for `npx` to download a service.
    limits: { ...config.limits, catalogWaitMs: timeoutMs },
    // Looking must not touch the state of running replicas.
    store: undefined,
  };
  const log: LogEntry[] = [];
  const server = start(withOwnAgent ?? input, readLock(lockFileOf({ config: file }), false), log);

  // Local services run in process groups of their own, which Ctrl-C does not reach.
  const interrupt = (signal: (typeof SIGNALS)[number]) =>
    void server.close().finally(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, interrupt);

  const entries = { ...config?.servers, ...config?.mcpServers };
  return {
    pools: pools.map(([name]) => name),
    services: [...new Set(pools.flatMap(([, pool]) => pool.servers))].map((name) => ({
      name,
      isDisabled: entries[name]?.disabled === true,
    })),
    log,
    target: (pool) => ({
      url: new URL(`http://localhost/agent/${pool}`),
      token,
      fetch: server.fetch,
      // Longer than the server waits, so that it is the one to name a slow service.
      timeoutMs: timeoutMs + 10_000,
    }),
    async [Symbol.asyncDispose]() {
      await server.close();
      for (const signal of SIGNALS) process.off(signal, interrupt);
    },
  };
}

function start(config: unknown, lock: Lock | undefined, log: LogEntry[]): PoolServer {
  const record = (fields: object, message: string) => {
    // A service may print without end.
    if (log.length < 10_000 || !("line" in fields)) log.push({ ...fields, message });
  };
  try {
    return createPoolServer(config as PoolServerConfig, {
      lock,
      logger: { info: record, warn: record },
    });
  } catch (error) {
    if (!ConfigError.is(error)) throw error;
    // The user knows nothing of our agent, so a list of the agents to choose from leaves it out.
    const ours = new RegExp(`, (?:or use one of: )?${OWN_AGENT}`);
    throw new ConfigError(
      error.issues.map(({ path, message }) => ({ path, message: message.replace(ours, "") })),
    );
  }
}
