import type { ConnectTokenParams } from "@vercel/connect";
import type { ConnectionPrincipal, InteractiveAuthorizationDefinition } from "eve/connections";
import { createAdapter } from "./adapter.ts";
import { eveMetadata } from "./deployment.ts";
import { AuthError } from "./errors.ts";
import { inEveTerms } from "./eve-errors.ts";
import { type ConnectOptions, readOptions } from "./options.ts";
import { finishSignIn, startSignIn } from "./sign-in.ts";
import {
  type AuthoredCall,
  type CallAuth,
  type Params,
  paramsWithin,
  type TokenRequest,
  withAuthKey,
} from "./token-request.ts";
import { evictToken, getToken, revokeGrant } from "./tokens.ts";

export interface ConnectUserOptions extends ConnectOptions {
  /** The service's name on the sign-in button. Default: the name that Connect has for it. */
  readonly displayName?: string;
}

export interface ConnectUser extends InteractiveAuthorizationDefinition {
  /** The token for one call of an authored tool: `ctx.getToken(...auth.forCall(call))`. */
  readonly forCall: (call: AuthoredCall) => CallAuth<InteractiveAuthorizationDefinition>;
  /** Ends one person's grant at Connect, and drops their tokens in this process. */
  readonly revoke: (principal: ConnectionPrincipal) => Promise<void>;
}

/**
 * Each signed-in person's own token from Vercel Connect. eve pauses the turn while they sign in.
 *
 * @example
 * const auth = connectUser({ connector: "notes/acme", scopes: ["notes"] });
 */
export function connectUser(options: string | ConnectUserOptions): ConnectUser {
  const { connector, displayName, narrow, ...limit } = readOptions(options, ["displayName"]);

  /** `granted` is the token that ends a sign-in, which eve goes on to use. */
  const provider = (
    choose: (request: TokenRequest) => Params,
    granted: Params,
  ): InteractiveAuthorizationDefinition => ({
    principalType: "user",
    vercelConnect: eveMetadata(connector),
    ...(displayName !== undefined && { displayName }),
    getToken: (request) =>
      inEveTerms(() => getToken(connector, asPerson(request.principal, choose(request)))),
    evict: async (request) => evictToken(connector, asPerson(request.principal, choose(request))),
    // A person consents once, to all that any call may need.
    startAuthorization: (request) =>
      inEveTerms(async () => ({
        challenge: await startSignIn(connector, asPerson(request.principal, limit), request),
      })),
    completeAuthorization: ({ principal }) =>
      inEveTerms(() => finishSignIn(connector, asPerson(principal, granted))),
  });

  const methods = {
    forCall({ access, ...call }: AuthoredCall) {
      const params = paramsWithin(limit, narrow, { access, call });
      return withAuthKey(
        provider(() => params, params),
        connector,
        params,
      );
    },
    revoke: async (principal: ConnectionPrincipal) =>
      revokeGrant(connector, asPerson(principal, limit)),
  };
  const forAnyCall = provider((request) => paramsWithin(limit, narrow, request), limit);
  return createAdapter(forAnyCall, methods, { connector, params: limit });
}

function asPerson(principal: ConnectionPrincipal, params: Params): ConnectTokenParams {
  if (principal?.type === "user" && principal.id) {
    return { ...params, subject: { type: "user", id: principal.id, issuer: principal.issuer } };
  }
  throw new AuthError(
    "principal_required",
    "connectUser() needs a signed-in person. For the app's own token, use connectToken().",
  );
}
