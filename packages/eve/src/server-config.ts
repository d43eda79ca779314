import { DEFAULT_AGENT, DEFAULT_POOL, isObject, isPersonal } from "@internal/helpers";
import type { PoolToolsOptions } from "@toolpool/connections";
import type { PoolServerConfig } from "@toolpool/server";
import { invalid, type SortedOptions } from "./options.ts";

type PoolEntry = PoolServerConfig["pools"][string];

export const STATE_DIR = ".eve/toolpool";

export interface Planned {
  readonly config: PoolServerConfig;
  readonly pool: NonNullable<PoolToolsOptions["pool"]>;
  /** Whether any service has a sign-in for each person. */
  readonly hasSignIn: boolean;
  /** Whether anything in the pool acts as, or is told of, the person who is asking. */
  readonly needsPeople: boolean;
}

/** The options as a server's config, whose only agent is this app, with only this token. */
export function planServer(options: SortedOptions, tokenSha256: string): Planned {
  const {
    config = {},
    agent: { pool: wanted },
    host,
  } = options;
  const services = { ...config.servers, ...config.mcpServers, ...config.apis };
  const names = Object.keys({ ...services, ...config.functions });
  if (names.length === 0) {
    throw invalid('The pool has no services. Add "mcpServers", "apis" or "functions".');
  }
  if (!config.pools && typeof wanted === "function") {
    throw invalid(
      'A function as "pool" chooses among the pools of a "config". Give one, or a name.',
    );
  }
  const all = config.pools ?? {
    [typeof wanted === "string" ? wanted : DEFAULT_POOL]: {
      servers: names,
      agents: [host.agent ?? DEFAULT_AGENT],
    },
  };
  const pool = wanted ?? onlyOne(Object.keys(all), "pool");
  const chosen = Object.entries(all).filter(
    ([name]) => typeof pool === "function" || name === pool,
  );
  if (chosen.length === 0) {
    throw invalid(`The config has no such "pool". It has: ${Object.keys(all).join(", ")}.`);
  }
  const agent =
    host.agent ??
    onlyOne(
      chosen.flatMap(([, entry]) => agentsOf(entry)),
      "agent",
    );
  const pools = chosen.filter(([, entry]) => agentsOf(entry).includes(agent));
  if (pools.length === 0)
    throw invalid(`Add "${agent}" to the pool's "agents", or change "agent".`);

  // All but how the agent proves itself stays, for the server to honour or refuse.
  const {
    vercel: _vercel,
    oidc: _oidc,
    returnOrigins: _origins,
    ...own
  } = config.agents?.[agent] ?? {};
  const used = new Set(pools.flatMap(([, { servers }]) => servers));
  if (options.agent.gateWrites === false && options.agent.approval === undefined) {
    refuseUnasked(Object.entries(config.functions ?? {}).filter(([name]) => used.has(name)));
  }
  const hasSignIn = Object.entries(services).some(
    ([name, one]) => used.has(name) && isPersonal(one),
  );
  return {
    config: {
      ...config,
      pools: Object.fromEntries(
        pools.map(([name, entry]) => [
          name,
          { ...withSettings(entry, options.pool), agents: [agent] },
        ]),
      ),
      agents: { [agent]: { ...own, tokenSha256: [tokenSha256], users: own.users ?? true } },
      // The app decides which hosts it answers to.
      allowedHosts: undefined,
    },
    pool,
    hasSignIn,
    needsPeople:
      hasSignIn ||
      config.hooks !== undefined ||
      Object.keys(config.functions ?? {}).some((name) => used.has(name)),
  };
}

/** A `tools` beside the config must not lift what the config's own keeps out. */
function withSettings(entry: PoolEntry, settings: SortedOptions["pool"]): PoolEntry {
  const [own, added] = [entry.tools, settings.tools];
  if (!isObject(own) || !isObject(added)) return { ...entry, ...settings };
  const block = [own.block ?? [], added.block ?? []].flat();
  const tools = { ...own, ...added, allow: added.allow ?? own.allow, block };
  return { ...entry, ...settings, tools };
}

function refuseUnasked(groups: readonly [string, unknown][]): void {
  for (const [service, functions] of groups) {
    const [name] =
      Object.entries(Object(functions)).find(([, one]) => Object(one).needsApproval) ?? [];
    if (name === undefined) continue;
    throw invalid(
      `functions.${service}.${name} has "needsApproval", and with "gateWrites": false nobody is asked. Remove one of the two.`,
    );
  }
}

/** The server has not checked the config yet. */
function agentsOf({ agents = [] }: { readonly agents?: readonly string[] }): readonly string[] {
  return agents;
}

function onlyOne(names: readonly string[], option: "pool" | "agent"): string {
  const [first, ...others] = new Set(names);
  if (first !== undefined && others.length === 0) return first;
  throw invalid(
    `Say which ${option} of the config this app is to use, in "${option}": ${[first, ...others].join(", ") || "it names none"}.`,
  );
}
