import {
  type CachedInstructionsRequest,
  DiscoveryError,
  normalizeToken,
} from "@toolpool/discovery";
import type {
  AuthorizationDefinition,
  ConnectionAuthDefinition,
  ConnectionCallbackContext,
  ConnectionPrincipal,
  DynamicContext,
  HeadersDefinition,
} from "eve/connections";
import { isConnectionAuthorizationRequiredError } from "eve/connections";
import { turns } from "eve/events";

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
        return normalizeToken((await provider.getToken(request)).token, "auth.getToken()");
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

/** The principal that eve gives the same provider, so that both find one stored token. */
function principalFor(
  provider: AuthorizationDefinition,
  caller: Caller,
): ConnectionPrincipal | null {
  if (provider.principalType !== "user") return { type: "app" };
  if (caller?.principalType !== "user") return null;
  const { principalId: id, issuer = caller.authenticator, attributes } = caller;
  // To Connect's providers, eve gives a Vercel developer's bare user id and no issuer.
  if (provider.vercelConnect !== undefined && isVercelDeveloper(caller)) {
    return { type: "user", id: caller.subject ?? id, attributes };
  }
  return { type: "user", id, issuer, attributes };
}

/** Someone admitted by the OIDC token that `vercel env pull` gave them. */
function isVercelDeveloper(caller: NonNullable<Caller>): boolean {
  const { authenticator, issuer = "", subject, attributes } = caller;
  return (
    authenticator === "oidc" &&
    /^https:\/\/oidc\.vercel\.com(?:\/|$)/.test(issuer) &&
    attributes.environment === "development" &&
    subject === attributes.user_id
  );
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

async function resolveHeaders(
  headers: HeadersDefinition,
  ctx: DynamicContext,
): Promise<Readonly<Record<string, string>>> {
  if (typeof headers === "function") return headers(callbackContext(ctx));
  const entries = Object.entries(headers).map(async ([name, value]) => [
    name,
    await (typeof value === "function" ? value(callbackContext(ctx)) : value),
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** eve's connection callbacks read the turn from the session, and its dynamic functions do not. */
function callbackContext(ctx: DynamicContext): ConnectionCallbackContext {
  const turn = {
    id: ctx.turn?.id ?? "",
    get sequence() {
      return Math.max(0, turns(ctx.view).length - 1);
    },
  };
  const { conversation, getSandbox } = ctx;
  return { session: { ...ctx.session, turn }, conversation, getSandbox };
}
