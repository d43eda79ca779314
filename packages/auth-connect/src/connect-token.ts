import type { ConnectTokenParams } from "@vercel/connect";
import { eveMetadata } from "./deployment.ts";
import {
  type ConnectOptions,
  checkKeys,
  invalidOption,
  PERMISSIONS,
  type Permissions,
  readOptions,
} from "./options.ts";
import type { Token } from "./token-cache.ts";
import { evictToken, getToken, revokeGrant } from "./tokens.ts";

export interface ConnectTokenOptions extends ConnectOptions {
  /** Replaces these permissions for a write. Only the pool server says which calls are writes. */
  readonly write?: Permissions;
}

interface TokenRequest {
  readonly principal?: unknown;
  readonly connection?: unknown;
  readonly access?: "read" | "write";
}

export interface ConnectToken {
  readonly principalType: "app";
  readonly vercelConnect: { readonly connector: string };
  readonly getToken: (request?: TokenRequest) => Promise<Token>;
  readonly evict: (request?: TokenRequest) => Promise<void>;
  /** Ends the app's grant at Connect, and drops its tokens in this process. */
  readonly revoke: () => Promise<void>;
}

/** The app's own short-lived token from Vercel Connect. */
export function connectToken(options: string | ConnectTokenOptions): ConnectToken {
  const { connector, write = {}, ...rest } = readOptions(options, ["write"]);
  const forReads: ConnectTokenParams = { ...rest, subject: { type: "app" } };
  const forWrites = widen(forReads, write);
  const paramsFor = (request?: TokenRequest) =>
    request?.access === "write" ? forWrites : forReads;

  const adapter: ConnectToken = {
    principalType: "app",
    vercelConnect: eveMetadata(connector),
    getToken: (request) => getToken(connector, paramsFor(request)),
    evict: (request) => evictToken(connector, paramsFor(request)),
    revoke: () => revokeGrant(connector, forReads),
  };
  // eve refuses an `auth` that lists a key it does not know.
  return Object.defineProperty(adapter, "revoke", { enumerable: false });
}

function widen(forReads: ConnectTokenParams, write: Permissions): ConnectTokenParams {
  checkKeys({ ...write }, PERMISSIONS);
  const given = PERMISSIONS.filter((name) => write?.[name] !== undefined);
  const unlimited = given.find((name) => forReads[name] === undefined);
  if (unlimited) {
    throw invalidOption(
      `"write.${unlimited}" needs "${unlimited}" beside "write". Without it, reads get all that the connector allows.`,
    );
  }
  return { ...forReads, ...Object.fromEntries(given.map((name) => [name, write[name]])) };
}
