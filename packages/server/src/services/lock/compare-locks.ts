import { isObject } from "@internal/helpers";
import { sortedJson } from "../../core/json.ts";
import { type Lock, type LockedService, lockedServiceIn, parseLock } from "./lock.ts";

export interface LockChange {
  readonly service: string;
  /** Absent for a change to the service's instructions. */
  readonly tool?: string;
  /** The place inside the tool, such as `["inputSchema", "required"]`. Empty for all of it. */
  readonly path: readonly string[];
  /** Absent for something new. */
  readonly before?: unknown;
  /** Absent for something that has gone. */
  readonly after?: unknown;
}

/**
 * Each difference between two locks. It throws a `ConfigError` if either is not a lock.
 *
 * @example
 * const changes = compareLocks(savedLock, await createLock(config));
 */
export function compareLocks(before: Lock, after: Lock): LockChange[] {
  const [old, current] = [parseLock(before), parseLock(after)];
  return keysOf(old.services, current.services).flatMap((service) => {
    const [was, is] = [lockedServiceIn(old, service), lockedServiceIn(current, service)];
    const instructions = [...differences(was.instructions, is.instructions, [])];
    // A lock from before return types were kept has not changed for the lack of them.
    const hasReturns = was.returns !== undefined;
    const tools = [...differences(byTool(was, hasReturns), byTool(is, hasReturns), [])];
    return [
      ...instructions.map((change) => ({ service, ...change })),
      ...tools.map(({ path: [tool, ...path], ...change }) => ({ service, tool, path, ...change })),
    ];
  });
}

/** All that a lock holds of each name, in one object. */
function byTool(service: LockedService, hasReturns: boolean): object {
  const all = new Map<string, object>(Object.entries(service.tools));
  for (const part of [
    ...(hasReturns ? (["returns", "fullReturns"] as const) : []),
    "toolSettings",
    "pinned",
  ] as const) {
    for (const [name, value] of Object.entries(service[part] ?? {})) {
      all.set(name, { ...all.get(name), [part]: value });
    }
  }
  return Object.fromEntries(all);
}

function* differences(
  before: unknown,
  after: unknown,
  path: string[],
): Generator<Pick<LockChange, "path" | "before" | "after">> {
  if (isObject(before) && isObject(after)) {
    const [was, is] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    for (const key of keysOf(before, after))
      yield* differences(was.get(key), is.get(key), [...path, key]);
  } else if (sortedJson(before) !== sortedJson(after)) {
    yield { path, before, after };
  }
}

function keysOf(a: object, b: object): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].toSorted();
}
