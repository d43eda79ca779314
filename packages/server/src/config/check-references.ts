import { isRoute, literalPrefix } from "@internal/helpers";
import { safeName } from "../catalog/names.ts";
import { pinOf } from "../catalog/pins.ts";
import type { PoolConfig } from "../catalog/pool-config.ts";
import { isHashedName, withoutService } from "../core/tool-names.ts";
import { shadows, workloadsOf } from "../http/admission/workloads.ts";
import type { Problem } from "./problem.ts";
import type { ParsedConfig } from "./schema.ts";

/** Finds what no single key shows: names that lead nowhere, and tokens that two agents share. */
export function* checkReferences(config: ParsedConfig, disabled: string[]): Generator<Problem> {
  if (config.mcpServers && config.servers) {
    yield { path: ["servers"], message: 'Move these into "mcpServers": a config has one block.' };
  }
  if (Object.keys(config.pools).length === 0) {
    yield { path: ["pools"], message: "Define at least one pool." };
  }
  const blocks = new Map<string, string>();
  for (const block of ["servers", "mcpServers", "apis", "functions"] as const) {
    for (const name of Object.keys(config[block] ?? {})) {
      const first = blocks.get(name);
      if (first && block !== "mcpServers") {
        yield { path: [block, name], message: `This name is also in "${first}". Rename one.` };
      }
      blocks.set(name, block);
    }
  }
  const defined = {
    servers: [...blocks.keys(), ...disabled],
    agents: Object.keys(config.agents),
  };
  for (const [name, pool] of Object.entries(config.pools)) {
    for (const { path, message } of checkPool(pool, defined)) {
      yield { path: ["pools", name, ...path], message };
    }
  }

  const owners = new Map<string, string>();
  for (const [agent, { tokenSha256 }] of Object.entries(config.agents)) {
    for (const [index, hash] of tokenSha256.entries()) {
      const owner = owners.get(hash) ?? agent;
      owners.set(hash, owner);
      if (owner === agent) continue;
      const message = `Agent "${owner}" has the same token. Give each agent its own.`;
      yield { path: ["agents", agent, "tokenSha256", index], message };
    }
  }
  const workloads = [...workloadsOf(Object.entries(config.agents))];
  const hidden = new Map<string, Problem>();
  for (const [index, workload] of workloads.entries()) {
    const { agent, kind } = workload;
    const earlier = workloads
      .slice(0, index)
      .find((w) => w.agent !== agent && shadows(w, workload));
    if (!earlier) continue;
    const message = `Agent "${earlier.agent}" comes first and takes all of these tokens. Put the narrower agent first, or merge the two.`;
    hidden.set(agent, { path: ["agents", agent, kind], message });
  }
  yield* hidden.values();
}

function* checkPool(
  pool: PoolConfig,
  defined: Record<"servers" | "agents", string[]>,
): Generator<Problem> {
  for (const key of ["servers", "agents"] as const) {
    for (const [index, name] of pool[key].entries()) {
      if (defined[key].includes(name)) continue;
      const block = key === "servers" ? '"mcpServers", "apis" or "functions"' : '"agents"';
      const others = defined[key].length > 0 ? `, or use one of: ${defined[key].join(", ")}` : "";
      yield {
        path: [key, index],
        message: `"${name}" is not in ${block}. Add it there${others}.`,
      };
    }
  }
  if (pool.names === "plain" && new Set(pool.servers).size > 1) {
    const message = 'Plain names need a pool of one service. Remove "names", or split the pool.';
    yield { path: ["names"], message };
  }

  for (const [index, name] of (pool.pinned ?? []).entries()) {
    if (name.includes("*")) {
      yield { path: ["pinned", index], message: "Name each tool in full, with no pattern." };
    } else if (!pinOf(name, pool)) {
      const message = `"${name}" is no tool of this pool. Write <server>__<tool>, with one of: ${pool.servers.join(", ")}.`;
      yield { path: ["pinned", index], message };
    }
  }

  // A block pattern that can match nothing would leave its tools open without a word.
  const prefixes = pool.servers.flatMap((server) => [`${server}__`, `${safeName(server)}__`]);
  for (const list of ["allow", "block"] as const) {
    for (const [index, pattern] of (pool.tools[list] ?? []).entries()) {
      const start = literalPrefix(pattern);
      const isOpen = start !== pattern;
      if (prefixes.some((p) => start.startsWith(p) || (isOpen && p.startsWith(start)))) continue;
      if (list === "block" && mayBlock(pattern, pool.servers)) continue;
      const message = `"${pattern}" can match no tool. Patterns are on <server>__<tool>, so start it with one of: ${[...new Set(prefixes)].join(", ")}, *__.`;
      yield { path: ["tools", list, index], message };
    }
  }
}

/** A pattern that blocks may leave out the service, but may not name one that the pool lacks. */
function mayBlock(pattern: string, servers: readonly string[]): boolean {
  if (!literalPrefix(pattern).includes("__") || isHashedName(pattern) || isRoute(pattern))
    return true;
  return servers.some((server) => withoutService(pattern, server) !== undefined);
}
