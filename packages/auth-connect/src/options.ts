import type { ConnectTokenParams } from "@vercel/connect";
import { AuthError } from "./errors.ts";

/** A connector's UID, such as `"linear/acme"`, or one for each Vercel environment. */
export type Connector = string | Readonly<Record<string, string | undefined>>;

/** What a token may do. Without `scopes`, Connect gives the connector's defaults. */
export type Permissions = Readonly<
  Pick<ConnectTokenParams, "scopes" | "resources" | "authorizationDetails">
>;

/** The call that a token is for. Its arguments come from a model. */
export interface ToolCall {
  /** The service's own name for the tool. */
  readonly tool: string;
  readonly arguments: Readonly<Record<string, unknown>>;
  readonly access: "read" | "write";
}

/** Gives the part of the configured permissions that one call needs. `undefined` refuses it. */
export type Narrow = (call: ToolCall) => Permissions | undefined;

export interface ConnectOptions
  extends Permissions,
    Readonly<Pick<ConnectTokenParams, "installationId" | "audience" | "validityBufferMs">> {
  readonly connector: Connector;
  /**
   * Narrows the permissions to what one call needs, within the adapter's own, or within `write` for
   * a write. A field that it leaves out keeps its value. It may return:
   * - `scopes` from the configured list;
   * - `resources` from the configured list, or URLs below one of them;
   * - a configured entry of `authorizationDetails`, with shorter lists. If a GitHub entry lists no
   *   `repositories`, any bare name may be given.
   *
   * Anything else fails the call: also a throw, a promise, or a list that is empty or has over 100
   * values. Give the same result for the same call, since each different one is a billed token.
   *
   * @example
   * narrow: (call) => ({ authorizationDetails: [{ type, repositories: [call.arguments.repo] }] })
   */
  readonly narrow?: Narrow;
}

export const PERMISSIONS = ["scopes", "resources", "authorizationDetails"] as const;
const SHARED = [
  "connector",
  ...PERMISSIONS,
  "narrow",
  "installationId",
  "audience",
  "validityBufferMs",
];

/** Checks the options that both adapters take. `own` names the adapter's further ones. */
export function readOptions<Options extends ConnectOptions>(
  input: string | Options,
  own: readonly (keyof Options & string)[],
): ConnectOptions & Partial<Options> {
  const options = (typeof input === "string" ? { connector: input } : { ...input }) as Options;
  checkKeys(options, [...SHARED, ...own]);
  const { connector, validityBufferMs = 0 } = options;
  const uids = typeof connector === "object" ? Object.values(connector ?? {}) : [connector];
  const given = uids.filter((uid) => uid !== undefined);
  if (Array.isArray(connector) || given.length === 0 || !given.every(isUid)) {
    throw invalidOption(
      '"connector" must be a UID from "vercel connect list", or one for each environment: { production: "crm/live", preview: "crm/test" }.',
    );
  }
  if (!(Number.isFinite(validityBufferMs) && validityBufferMs >= 0)) {
    throw invalidOption('"validityBufferMs" must be a number, 0 or more.');
  }
  if (options.narrow !== undefined && typeof options.narrow !== "function") {
    throw invalidOption('"narrow" must be a function of the call.');
  }
  return options;
}

/** A misspelt `scopes` must not pass: without any, a token gets all of the connector's. */
export function checkKeys(options: object, known: readonly string[]): void {
  for (const [key, value] of Object.entries(options)) {
    if (!known.includes(key)) {
      throw invalidOption(`Unknown option "${key}". The options here are: ${known.join(", ")}.`);
    }
    const isList = key === "audience" || PERMISSIONS.some((name) => name === key);
    if (isList && value !== undefined && !Array.isArray(value)) {
      throw invalidOption(`"${key}" must be a list, in [ ].`);
    }
  }
}

export function invalidOption(message: string): AuthError {
  return new AuthError("invalid_option", message);
}

function isUid(value: unknown): boolean {
  return typeof value === "string" && /^\S+$/.test(value);
}
