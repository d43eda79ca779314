import { hash } from "node:crypto";
import type { ToolFilterDefinition } from "eve/connections";
import { PoolConfigError } from "../errors.ts";

const PREFIX = /^[a-z][a-z0-9-]{0,31}$/i;
const MAX_NAME_LENGTH = 64;

export function checkPrefix(prefix: unknown = "pool"): string {
  if (typeof prefix === "string" && PREFIX.test(prefix) && prefix !== "eve") return prefix;
  throw new PoolConfigError(
    "invalid_option",
    '"prefix" must start with a letter, have at most 32 letters, digits and "-", and not be "eve".',
  );
}

/** `<prefix>__<tool>`. A name that eve would refuse is cleaned, and kept unique by a hash. */
export function nameFor(prefix: string, tool: string): string {
  const name = `${prefix}__${tool}`;
  if (name.length <= MAX_NAME_LENGTH && /^[\w-]+$/.test(name)) return name;
  const suffix = `_${hash("sha256", tool).slice(0, 6)}`;
  return name.replace(/[^\w-]/g, "_").slice(0, MAX_NAME_LENGTH - suffix.length) + suffix;
}

/** eve's `tools` filter, on the names that the endpoint lists. */
export function resolveFilter(filter: ToolFilterDefinition | undefined): (name: string) => boolean {
  if (filter === undefined) return () => true;
  const [[kind, names] = [], ...others] = Object.entries(filter ?? {});
  const isList = Array.isArray(names) && names.every((name) => typeof name === "string");
  if ((kind !== "allow" && kind !== "block") || !isList || others.length > 0) {
    throw new PoolConfigError(
      "invalid_option",
      '"tools" must be { allow: [...] } or { block: [...] }, with a list of names.',
    );
  }
  const listed = new Set(names);
  return (name) => listed.has(name) === (kind === "allow");
}
