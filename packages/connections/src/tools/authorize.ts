import { isObject, type JsonObject } from "@internal/helpers";
import { poolErrorIn } from "@internal/mcp";
import { DiscoveryError } from "@toolpool/discovery";
import {
  ConnectionAuthorizationFailedError,
  ConnectionAuthorizationRequiredError,
  defineInteractiveAuthorization,
} from "eve/connections";
import type { ToolContext } from "eve/tools";
import type { PoolClient, PoolRoute } from "../mcp/pool-client.ts";
import { type LinkRound, withServiceLinks } from "../people/service-links.ts";
import { refuseFailedSignIn, startSignIn } from "../people/sign-in.ts";

/** The pool that a definition's tools call, as it was selected for one model call. */
export interface SelectedPool {
  readonly client: PoolClient;
  readonly endpoint: string;
  readonly prefix: string;
  /** What we put before each tool's name. It is empty in an extension, where eve does that. */
  readonly nameStart: string;
}

/**
 * Runs `send` as the caller of a tool, and has eve pause for a sign-in where one is needed: to the
 * endpoint, or to one of a pool's services. After a pause, eve runs the tool again from its start.
 */
export async function authorized(
  { client, endpoint, prefix }: SelectedPool,
  ctx: ToolContext,
  send: (route: PoolRoute, round: LinkRound) => Promise<JsonObject>,
): Promise<JsonObject> {
  if (client.forwardsCaller && ctx.session.auth.steeredBy?.length) throw steered(prefix);
  const route = client.route(ctx, endpoint);
  const provider = await route.provider?.();
  const options = { authKey: prefix, connection: { url: endpoint } };
  const signIn = provider?.startAuthorization && (() => ctx.requireAuth(provider, options));

  let token = provider && (await ctx.getToken(provider, options)).token;
  const { getToken, evictToken } = route;
  const withToken = {
    ...route,
    signal: ctx.abortSignal,
    // After an eviction eve's cache still holds the refused token, so the provider is asked itself.
    getToken: getToken && (async () => token ?? getToken()),
    async evictToken() {
      token = undefined;
      await evictToken?.();
    },
  };
  const result = await withServiceLinks(ctx, prefix, (round) => send(withToken, round)).catch(
    (error: unknown) => {
      const isRefused =
        DiscoveryError.is(error) && (error.status === 401 || error.code === "sign_in_required");
      if (isRefused) signIn?.();
      throw error;
    },
  );

  if (!asksForSignIn(result)) return result;
  const { code, service } = poolErrorIn(result);
  if (code === "input_required") return result;
  if (typeof service !== "string") return signIn?.() ?? result;
  const isPerson = client.asUser && ctx.session.auth.current?.principalType === "user";
  return isPerson ? signInTo(service, route, prefix, ctx) : result;
}

async function signInTo(
  service: string,
  route: PoolRoute,
  prefix: string,
  ctx: ToolContext,
): Promise<never> {
  // The grant stays in the pool, so this provider has no token to give.
  const provider = defineInteractiveAuthorization({
    getToken: () => Promise.reject(new ConnectionAuthorizationRequiredError(service)),
    startAuthorization: ({ callbackUrl }) =>
      startSignIn(route, { service, returnUrl: callbackUrl }),
    async completeAuthorization({ callback }) {
      refuseFailedSignIn(callback, service);
      return { token: "unused" };
    },
  });
  // A key for each service lets a person decline one, and still sign in to the next.
  const name = service.replace(/[^\w-]/gu, (char) => `:${char.codePointAt(0)?.toString(16)}:`);
  const options = { authKey: `${prefix}.${name}` };
  // This pauses. Refused again after the pause, it reports how the sign-in ended.
  await ctx.getToken(provider, options);
  return ctx.requireAuth(provider, options);
}

function asksForSignIn({ isError, _meta: meta }: JsonObject): boolean {
  return isError === true && isObject(meta) && Boolean(meta["mcp/www_authenticate"]);
}

/** eve's rule for `forwardPrincipal`: one person's words must not act with another's rights. */
function steered(prefix: string): Error {
  return new ConnectionAuthorizationFailedError(prefix, {
    message:
      "Someone else's message joined this turn, so the call did not run in the caller's name. Ask the caller to confirm it, then try again.",
    reason: "turn_steered",
    retryable: false,
  });
}
