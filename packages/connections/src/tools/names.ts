import { hash } from "node:crypto";
import { PoolConfigError } from "../errors.ts";

const PREFIX = /^[a-z][a-z0-9-]{0,31}$/i;
const MAX_NAME_LENGTH = 64;
// eve puts `<mount>__` before an extension's tools, and does not tell the extension that name.
const ROOM_FOR_MOUNT = 14;

export function checkPrefix(prefix: unknown = "pool"): string {
  if (typeof prefix === "string" && PREFIX.test(prefix) && prefix !== "eve") return prefix;
  throw new PoolConfigError(
    "invalid_option",
    '"prefix" must start with a letter, have at most 32 letters, digits and "-", and not be "eve".',
  );
}

/**
 * `<nameStart><tool>`. A name that eve would refuse is cleaned, and kept unique by a hash.
 *
 * @example nameFor("pool__", "search_tools") // "pool__search_tools"
 */
export function nameFor(nameStart: string, tool: string): string {
  const maxLength = MAX_NAME_LENGTH - (nameStart === "" ? ROOM_FOR_MOUNT : 0);
  const name = nameStart + tool;
  if (name.length <= maxLength && /^[a-z][\w-]*$/i.test(name)) return name;
  const suffix = `_${hash("sha256", tool).slice(0, 6)}`;
  const cleaned = name.replace(/[^\w-]/g, "_").replace(/^(?![a-z])/i, "t");
  return cleaned.slice(0, maxLength - suffix.length) + suffix;
}
