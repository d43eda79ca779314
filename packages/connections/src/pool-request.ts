import { hash } from "node:crypto";
import { DiscoveryError } from "@toolpool/discovery";
import {
  type AuthorizationDefinition,
  type ConnectionAuthDefinition,
  type ConnectionCallbackContext,
  type HeadersDefinition,
  isConnectionAuthorizationRequiredError,
} from "eve/connections";
import type { SessionAuthContext } from "eve/context";
import { resolveHeaders } from "./callbacks.ts";
import { forwardedPrincipals, withPrincipals } from "./people/forward.ts";
import { principalFor } from "./principal.ts";

/** How a definition reaches its pool. */
export interface Access {
  readonly auth: ConnectionAuthDefinition;
  readonly headers: HeadersDefinition | undefined;
  /** Whether each request names the turn's caller, as eve's `forwardPrincipal` does. */
  readonly forwardsCaller: boolean;
  /** For a pool in this process, which has no port. */
  readonly fetch?: typeof fetch;
}

/** An access, bound to one endpoint and to the caller of one session. */
export interface PoolRequest {
  readonly url: URL;
  /** Two requests to a URL may share an answer only if this is equal. */
  readonly scope: string;
  /** The credential is a person's, and the session has no person. */
  readonly lacksPerson: boolean;
  readonly fetch: typeof fetch | undefined;
  readonly provider: () => Promise<AuthorizationDefinition>;
  readonly headers: () => Promise<Record<string, string>>;
  readonly getToken: () => Promise<string>;
  readonly evictToken: () => Promise<void>;
}

/** Asks as eve's connection would. It calls only `getToken` and `evict`, so it starts no sign-in. */
export function poolRequest(
  ctx: ConnectionCallbackContext,
  url: string,
  { auth, headers = {}, forwardsCaller, fetch }: Access,
): PoolRequest {
  const caller = ctx.session.auth.current;
  const principal = typeof auth === "function" ? undefined : principalFor(auth, caller);
  const forwarded = forwardsCaller ? forwardedPrincipals(ctx.session.auth) : undefined;

  const resolveProvider = async () => (typeof auth === "function" ? auth(ctx) : auth);
  const resolveOwner = async () => {
    const provider = await resolveProvider();
    const principal = principalFor(provider, caller);
    if (!principal) throw notSignedIn();
    return { provider, request: { principal, connection: { url } } };
  };

  // A callback can answer anything from the session, so what it fetched stays in that session.
  const variesBySession = [auth, headers, ...Object.values(headers)].some(
    (value) => typeof value === "function",
  );
  return {
    url: new URL(url),
    scope: JSON.stringify([
      variesBySession ? ctx.session.id : null,
      variesBySession || principal?.type !== "app" ? identityOf(caller) : null,
      ...(forwarded === undefined ? [] : [hash("sha256", forwarded)]),
    ]),
    lacksPerson: principal === null,
    fetch,
    provider: resolveProvider,
    headers: async () => withPrincipals(await resolveHeaders(headers, ctx), forwarded),
    async getToken() {
      const { provider, request } = await resolveOwner();
      try {
        return (await provider.getToken(request)).token;
      } catch (error) {
        const isPerson = request.principal.type === "user";
        throw isPerson && isConnectionAuthorizationRequiredError(error) ? notSignedIn() : error;
      }
    },
    async evictToken() {
      const { provider, request } = await resolveOwner();
      await provider.evict?.(request);
    },
  };
}

function notSignedIn(): DiscoveryError {
  return new DiscoveryError(
    "sign_in_required",
    "The credential is a person's, who has not signed in.",
  );
}

function identityOf(caller: SessionAuthContext | null): string[] | null {
  return (
    caller && [caller.principalType, caller.issuer ?? caller.authenticator, caller.principalId]
  );
}
