import type { ToolFilterDefinition } from "eve/connections";
import { PoolConfigError } from "../errors.ts";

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
