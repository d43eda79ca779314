import { createAdapter } from "./adapter.ts";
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
import {
  type AuthoredCall,
  type CallAuth,
  type Params,
  paramsWithin,
  type TokenRequest,
  withAuthKey,
} from "./token-request.ts";
import { evictToken, getToken, revokeGrant } from "./tokens.ts";

export interface ConnectTokenOptions extends ConnectOptions {
  /** Replaces these permissions for a write. An eve connection does not say which calls write. */
  readonly write?: Permissions;
}

interface AppProvider {
  readonly principalType: "app";
  readonly vercelConnect: { readonly connector: string };
  readonly getToken: (request?: TokenRequest) => Promise<Token>;
  readonly evict: (request?: TokenRequest) => Promise<void>;
}

export interface ConnectToken extends AppProvider {
  /** The token for one call of an authored tool: `ctx.getToken(...auth.forCall(call))`. */
  readonly forCall: (call: AuthoredCall) => CallAuth<AppProvider>;
  /** Ends the app's grant at Connect, and drops its tokens in this process. */
  readonly revoke: () => Promise<void>;
}

const subject = { type: "app" } as const;

/**
 * The app's own short-lived token from Vercel Connect.
 *
 * @example
 * const auth = connectToken({ connector: "crm/live", scopes: ["crm:read"] });
 */
export function connectToken(options: string | ConnectTokenOptions): ConnectToken {
  const { connector, narrow, write = {}, ...forReads } = readOptions(options, ["write"]);
  const forWrites = widen(forReads, write);
  const paramsFor = (request?: TokenRequest) =>
    paramsWithin(request?.access === "write" ? forWrites : forReads, narrow, request);

  const provider = (choose: (request?: TokenRequest) => Params): AppProvider => ({
    principalType: "app",
    vercelConnect: eveMetadata(connector),
    getToken: async (request) => getToken(connector, { ...choose(request), subject }),
    evict: async (request) => evictToken(connector, { ...choose(request), subject }),
  });

  const methods = {
    forCall({ access, ...call }: AuthoredCall) {
      const params = paramsFor({ access, call });
      return withAuthKey(
        provider(() => params),
        connector,
        params,
      );
    },
    revoke: () => revokeGrant(connector, { ...forReads, subject }),
  };
  return createAdapter(provider(paramsFor), methods, { connector, params: forReads });
}

function widen(forReads: Params, write: Permissions): Params {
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
