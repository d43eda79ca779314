// The options of a one-file pool, by where `toolpool init --server` moves them.
import { isObject } from "./json.ts";
import { isSwitchedOff } from "./switched-off.ts";

export const CONFIG_KEYS = [
  "mcpServers",
  "apis",
  "functions",
  "limits",
  "store",
  "search",
  "hooks",
  "audit",
  "encryptionKey",
  "publicUrl",
  "identify",
] as const;
export const POOL_KEYS = [
  "surface",
  "code",
  "readOnly",
  "names",
  "tools",
  "pinned",
  "maxNativeTools",
  "compactResults",
  "instructions",
] as const;
export const HOST_KEYS = ["agent", "basePath", "ephemeral", "lock", "logger", "stateDir"] as const;

// The names that `toolpool init` gives, so that grants and write keys hold after a move to a server.
export const DEFAULT_POOL = "assistant";
export const DEFAULT_AGENT = "app";

/** Whether each person signs in to this service as themselves. */
export function isPersonal(service: unknown): boolean {
  if (!isObject(service) || isSwitchedOff(service)) return false;
  return Object(service.signIn).per === "user" || Object(service.auth).principalType === "user";
}
