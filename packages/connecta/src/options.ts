import { PoolConfigError, type PoolSelector } from "@toolpool/connections";
import { normalizeToken } from "@toolpool/discovery";
import type { Approval } from "eve/tools/approval";

export type ConnectaPoolSelector = PoolSelector;

export interface ConnectaEndpointOptions {
  /** The server's base URL, or the whole endpoint without `pool`. Default `CONNECTA_URL`. */
  url?: string;
  pool?: string;
  /** Called with no arguments for each request. Without it, `CONNECTA_ACCESS_TOKEN` is read. */
  getToken?: () => string | Promise<string>;
}

interface SharedOptions extends Omit<ConnectaEndpointOptions, "pool"> {
  /** A pool's name, or a selector that gives one before each model call. */
  pool?: string | ConnectaPoolSelector;
}

export interface ConnectaConnectionOptions extends SharedOptions {
  description: string;
  /** Asks before any tool whose `readOnlyHint` is not `true`. An explicit `approval` wins. */
  gateWrites?: boolean;
  approval?: Approval;
}

export interface ConnectaInstructionsOptions extends SharedOptions {
  /** How long guidance is kept. Default 10 minutes. */
  ttlMs?: number;
  /** The name that the endpoint sees. Default `"connecta-eve-instructions"`. */
  clientName?: string;
}

// One list for both factories, so that one options object can be given to each.
const OPTION_NAMES: Record<keyof (ConnectaConnectionOptions & ConnectaInstructionsOptions), true> =
  {
    approval: true,
    clientName: true,
    description: true,
    gateWrites: true,
    getToken: true,
    pool: true,
    ttlMs: true,
    url: true,
  };

/** `eve build` checks no types, so a misspelt `gateWrites` would silently let writes through. */
export function refuseUnknownOptions(options: object): void {
  const unknown = Object.keys(options).find((name) => !Object.hasOwn(OPTION_NAMES, name));
  if (unknown === undefined) return;
  throw new PoolConfigError(
    "invalid_option",
    `"${unknown}" is not an option of @toolpool/connecta. The options are: ${Object.keys(OPTION_NAMES).join(", ")}.`,
  );
}

export function tokenSource({ getToken }: SharedOptions): () => string | Promise<string> {
  return (
    getToken ?? (() => normalizeToken(process.env.CONNECTA_ACCESS_TOKEN, "CONNECTA_ACCESS_TOKEN"))
  );
}
