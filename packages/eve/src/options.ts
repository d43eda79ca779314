import { CONFIG_KEYS, HOST_KEYS, isObject, POOL_KEYS } from "@internal/helpers";
import { PoolConfigError, type PoolToolsOptions } from "@toolpool/connections";
import type { PoolServerConfig, PoolServerOptions } from "@toolpool/server";

/** How an agent reaches a separate server. */
const REMOTE_KEYS = ["url", "auth", "getToken", "headers", "allowInsecureHttp"] as const;
const AGENT_KEYS = [
  "pool",
  "gateWrites",
  "approval",
  "idempotentWrites",
  "asUser",
  "when",
  "description",
  "toolCall",
  "instanceKey",
  "onError",
  "timeoutMs",
  "ttlMs",
  "maxReplyBytes",
  "maxInstructionsBytes",
] as const;

type PoolEntry = PoolServerConfig["pools"][string];
type ConfigOptions = Partial<Pick<PoolServerConfig, (typeof CONFIG_KEYS)[number]>>;
type PoolSettings = Pick<PoolEntry, (typeof POOL_KEYS)[number]>;
type AgentOptions = Pick<PoolToolsOptions, (typeof AGENT_KEYS | typeof REMOTE_KEYS)[number]>;

interface HostOptions extends Pick<PoolServerOptions, "lock" | "logger"> {
  /** Which of the config's agents this app is. Needed only where several could be meant. */
  readonly agent?: string;
  /** Where the sign-in pages are. Default `/eve/v1/toolpool`. Each mount needs its own. */
  readonly basePath?: string;
  /** Whether the host's disk ends with the process. Default: on Vercel, Lambda and Cloud Run. */
  readonly ephemeral?: boolean;
  /** Where state is kept without Redis. Default `.eve/toolpool`. */
  readonly stateDir?: string;
}

export interface ToolpoolOptions extends ConfigOptions, PoolSettings, HostOptions, AgentOptions {
  /** A pool server's config, as imported. The options beside it replace its keys. */
  readonly config?: PoolServerConfig | Readonly<Record<string, unknown>>;
  /** `false` stops the search for the user's message that comes before the first model call. */
  readonly suggestions?: boolean;
}

export interface SortedOptions {
  /** Absent when the pool is on a separate server. */
  readonly config: Partial<PoolServerConfig> | undefined;
  readonly pool: PoolSettings;
  readonly host: HostOptions;
  readonly agent: AgentOptions;
}

const LOCAL_KEYS = ["config", ...CONFIG_KEYS, ...POOL_KEYS, ...HOST_KEYS] as const;
const KEYS: readonly string[] = [...LOCAL_KEYS, ...AGENT_KEYS, ...REMOTE_KEYS, "suggestions"];

/** Sorts the options by whom they are for. `eve build` checks no types, so this checks the names. */
export function sortOptions(options: ToolpoolOptions): SortedOptions {
  const unknown = Object.keys(options).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) {
    const hint = ["pools", "agents", "version", "servers"].includes(unknown)
      ? 'Pass a whole config as "config".'
      : `The options are: ${KEYS.join(", ")}.`;
    throw invalid(`"${unknown}" is not an option. ${hint}`);
  }
  for (const flag of ["ephemeral", "suggestions"] as const) {
    if (typeof (options[flag] ?? false) !== "boolean")
      throw invalid(`"${flag}" must be true or false.`);
  }
  const pick = <Key extends keyof ToolpoolOptions>(keys: readonly Key[]) =>
    Object.fromEntries(
      keys.flatMap((key) => (options[key] === undefined ? [] : [[key, options[key]]])),
    ) as Pick<ToolpoolOptions, Key>;

  const [local] = Object.keys(pick(LOCAL_KEYS));
  const [remote] = Object.keys(pick(REMOTE_KEYS));
  if (local && remote) {
    throw invalid(
      `"${remote}" is for a pool on a separate server, and "${local}" for one in this app. Remove one of the two.`,
    );
  }
  if (!local && !remote && options.pool === undefined) {
    throw invalid(
      'Give the pool its services, in "mcpServers", "apis", "functions" or "config". For a separate server, give "url" and "pool".',
    );
  }
  const config = { ...options.config, ...pick(CONFIG_KEYS) } as Partial<PoolServerConfig>;
  // One limit beside the config must not lift the config's others.
  if (isObject(options.limits))
    config.limits = { ...Object(options.config?.limits), ...options.limits };
  const replaced = Object.keys(options.hooks ?? {}).find(
    (name) => Object(options.config?.hooks)[name],
  );
  if (replaced)
    throw invalid(`"hooks.${replaced}" is also in "config". Join the two in one function.`);
  if (isObject(options.hooks))
    config.hooks = { ...Object(options.config?.hooks), ...options.hooks };
  return {
    config: local ? config : undefined,
    pool: pick(POOL_KEYS),
    host: pick(HOST_KEYS),
    agent: pick([...AGENT_KEYS, ...REMOTE_KEYS]),
  };
}

export function invalid(message: string): PoolConfigError {
  return new PoolConfigError("invalid_option", message);
}
