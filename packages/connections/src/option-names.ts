import type { PoolOptions } from "./define-pool.ts";
import { PoolConfigError } from "./errors.ts";

// One list for every factory, so that one options object can be given to each.
const OPTION_NAMES: Record<keyof PoolOptions, true> = {
  allowInsecureHttp: true,
  approval: true,
  auth: true,
  clientName: true,
  description: true,
  experimental: true,
  forwardPrincipal: true,
  gateWrites: true,
  getToken: true,
  headers: true,
  idempotentWrites: true,
  instanceKey: true,
  maxInstructionsBytes: true,
  maxReplyBytes: true,
  onError: true,
  pool: true,
  protocolVersionDiscovery: true,
  timeoutMs: true,
  toolCall: true,
  tools: true,
  ttlMs: true,
  url: true,
};

/** `eve build` checks no types, so a misspelt `gateWrites` would silently let writes through. */
export function refuseUnknownOptions(options: object, known: object = OPTION_NAMES): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (unknown === undefined) return;
  throw new PoolConfigError(
    "invalid_option",
    `"${unknown}" is not an option. The options are: ${Object.keys(known).join(", ")}.`,
  );
}

export function checkFlag(value: unknown, name: string): boolean {
  if (value === undefined || typeof value === "boolean") return value === true;
  throw new PoolConfigError("invalid_option", `"${name}" must be true or false.`);
}
