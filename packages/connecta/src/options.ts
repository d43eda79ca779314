import { checkOptionsOf } from "@internal/helpers";
import { PoolConfigError, type PoolSelector } from "@toolpool/connections";
import { normalizeToken } from "@toolpool/discovery";
import type { DynamicContext } from "eve/connections";
import type { Approval } from "eve/tools/approval";

type HeaderMap = Readonly<Record<string, string>>;

export type ConnectaPoolSelector = PoolSelector;

export interface ConnectaEndpointOptions {
  /** The server's base URL, or the whole endpoint without `pool`. Default `CONNECTA_URL`. */
  url?: string;
  pool?: string;
  /** Called with no arguments for each request. Without it, `CONNECTA_ACCESS_TOKEN` is read. */
  getToken?: () => string | Promise<string>;
}

export interface SharedOptions extends Omit<ConnectaEndpointOptions, "pool"> {
  /** A pool's name, or a selector that gives one before each model call. */
  pool?: string | ConnectaPoolSelector;
  /**
   * Sent beside the token. A function runs for each request.
   *
   * On guidance and skill requests, it never replaces the token or the protocol's headers.
   */
  headers?: HeaderMap | (() => HeaderMap | Promise<HeaderMap>);
  /** Asked first, before each model call. Anything but `true`, or a throw, leaves the definition out. */
  when?: (ctx: DynamicContext) => boolean | Promise<boolean>;
}

export interface ConnectaConnectionOptions extends SharedOptions {
  /** eve's search matches its words for every tool of the connection. Default: a neutral line. */
  description?: string;
  /** Asks before any tool whose `readOnlyHint` is not `true`. An explicit `approval` wins. */
  gateWrites?: boolean;
  approval?: Approval;
}

export interface ConnectaInstructionsOptions extends SharedOptions {
  /** How long guidance is kept. Default 10 minutes. */
  ttlMs?: number;
  /** The name that the endpoint sees. Default `"connecta-eve-instructions"`. */
  clientName?: string;
  /** The name of the connection's file, which eve puts before each tool. Default `"connecta"`. */
  connection?: string;
  /** Sends guidance and skill requests in place of the global `fetch`. */
  fetch?: typeof fetch;
}

export interface ConnectaSkillOptions extends Omit<ConnectaInstructionsOptions, "connection"> {
  /** The guide's name at the endpoint's `skills` tool, such as `connector:crm`. */
  name: string;
  /** The task that should make the model load it. */
  description: string;
}

type AnyOptions = ConnectaConnectionOptions & ConnectaInstructionsOptions & ConnectaSkillOptions;

// Connecta's helper lets one options object serve every factory. But only a connection can ask.
const SHARED = [
  "url",
  "pool",
  "getToken",
  "headers",
  "when",
  "connection",
  "description",
  "name",
  "ttlMs",
  "clientName",
  "fetch",
] as const;
const OPTION_NAMES = {
  connectaConnection: [...SHARED, "gateWrites", "approval"],
  connectaInstructions: SHARED,
  connectaSkill: SHARED,
} satisfies Record<string, readonly (keyof AnyOptions)[]>;

export function invalidOption(message: string): PoolConfigError {
  return new PoolConfigError("invalid_option", message);
}

export function checkOptions(options: object, factory: keyof typeof OPTION_NAMES): void {
  checkOptionsOf(factory, options, OPTION_NAMES, invalidOption);
}

export function tokenSource({ getToken }: SharedOptions): () => string | Promise<string> {
  return (
    getToken ?? (() => normalizeToken(process.env.CONNECTA_ACCESS_TOKEN, "CONNECTA_ACCESS_TOKEN"))
  );
}

/** What every guidance or skill request carries. */
export function requestSettings(options: ConnectaInstructionsOptions): Pick<
  ConnectaInstructionsOptions,
  "headers" | "fetch" | "getToken"
> & {
  readonly clientName: string;
} {
  const { headers, fetch, clientName = "connecta-eve-instructions" } = options;
  return { headers, fetch, clientName, getToken: tokenSource(options) };
}
