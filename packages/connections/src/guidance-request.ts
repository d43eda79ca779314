import { type CachedInstructionsRequest, DiscoveryError } from "@toolpool/discovery";
import {
  type ConnectionAuthDefinition,
  type DynamicContext,
  type HeadersDefinition,
  isConnectionAuthorizationRequiredError,
} from "eve/connections";
import { callbackContext, resolveHeaders } from "./callbacks.ts";
import { principalFor } from "./principal.ts";

interface Access {
  readonly auth: ConnectionAuthDefinition;
  readonly headers: HeadersDefinition | undefined;
}

type Caller = DynamicContext["session"]["auth"]["current"];

/**
 * Asks for guidance as the connection would ask for tools, and says whose copy the answer is.
 * Gives `undefined` when the credential is a person's and the session has no person.
 */
export function guidanceRequest(
  ctx: DynamicContext,
  url: string,
  { auth, headers = {} }: Access,
): CachedInstructionsRequest | undefined {
  const caller = ctx.session.auth.current;
  const principal = typeof auth === "function" ? undefined : principalFor(auth, caller);
  if (principal === null) return undefined;

  // Only `getToken` and `evict` are ever called, so guidance never starts a sign-in.
  const resolveProvider = async () => {
    const provider = typeof auth === "function" ? await auth(callbackContext(ctx)) : auth;
    const principal = principalFor(provider, caller);
    if (!principal) throw notSignedIn();
    return { provider, request: { principal, connection: { url } } };
  };

  // A callback can answer anything from the session, so its guidance stays in that session.
  const variesBySession = [auth, headers, ...Object.values(headers)].some(
    (value) => typeof value === "function",
  );
  return {
    url,
    scope: JSON.stringify([
      variesBySession ? ctx.session.id : null,
      variesBySession || principal?.type === "user" ? identityOf(caller) : null,
    ]),
    headers: () => resolveHeaders(headers, ctx),
    async getToken() {
      const { provider, request } = await resolveProvider();
      try {
        return (await provider.getToken(request)).token;
      } catch (error) {
        const isPerson = request.principal.type === "user";
        throw isPerson && isConnectionAuthorizationRequiredError(error) ? notSignedIn() : error;
      }
    },
    async evictToken() {
      const { provider, request } = await resolveProvider();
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

function identityOf(caller: Caller): string[] | null {
  return (
    caller && [caller.principalType, caller.issuer ?? caller.authenticator, caller.principalId]
  );
}
