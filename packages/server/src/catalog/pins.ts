import { familyOf, namingOf, publishNames, WRITE_MARKER } from "./names.ts";
import type { PoolConfig } from "./pool-config.ts";
import type { PoolTool } from "./section.ts";

/** One entry of a pool's `pinned`. */
export interface Pin {
  /** As the config has it. */
  readonly name: string;
  readonly server: string;
  /** What its tool may be published as. The first that a tool has is meant. */
  readonly published: readonly string[];
}

/** A pin as one requester finds it. It has neither field while its service's tools are unknown. */
export interface FoundPin {
  readonly name: string;
  readonly tool?: PoolTool;
  /** Why the pool does not list it, for the operator. */
  readonly problem?: string;
}

/**
 * A pin has a tool's published name, or `<server>__<tool>` as the pool's patterns do. It gives
 * nothing for a name that points to none of the pool's services.
 *
 * @example pinOf("erp__ship", pool)?.published // ["erp__ship", "erp__write__ship"]
 */
export function pinOf(name: string, pool: Pick<PoolConfig, "names" | "servers">): Pin | undefined {
  const server =
    pool.servers.find((one) => name.startsWith(`${one}__`)) ??
    pool.servers.find((one) => pool.names === "plain" || name.startsWith(`${familyOf(one)}__`));
  if (server === undefined) return undefined;
  const start = [server + WRITE_MARKER, `${server}__`].find((one) => name.startsWith(one)) ?? "";
  const tool = name.slice(start.length);
  const classes = start === server + WRITE_MARKER ? [false] : [true, false];
  const names = classes.flatMap((readOnly) =>
    [...publishNames([{ server, tool, readOnly }], namingOf(pool))].flatMap(
      (one) => one?.[0] ?? [],
    ),
  );
  const isOwn = namingOf(pool).reserved.includes(name);
  return { name, server, published: [...new Set([...(isOwn ? [] : [name]), ...names])] };
}

export function pinsOf(pool: PoolConfig): Pin[] {
  return [...new Set(pool.pinned)].flatMap((name) => pinOf(name, pool) ?? []);
}

/** `tool` is what the pool's filter lets through under the pin's name. */
export function judgePin(name: string, tool: PoolTool | undefined, pool: PoolConfig): FoundPin {
  const unlisted = (why: string) => ({ name, problem: `"pinned" has "${name}", which ${why}` });
  if (!tool)
    return unlisted('names no tool that the pool offers. Check it, and the pool\'s "tools".');
  if (tool.isWithheld) return unlisted("the lock withholds. Review it, and run toolpool lock.");
  if (pool.readOnly && tool.source.access === "write") {
    return unlisted("is a write, and the pool is read-only. Remove it.");
  }
  return { name, tool };
}
