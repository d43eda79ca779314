import {
  type AuthorizationDefinition,
  type ConnectionAuthDefinition,
  type ConnectionAuthResolver,
  defineInteractiveAuthorization,
  isConnectionAuthorizationRequiredError,
} from "eve/connections";
import { type Access, poolRequest } from "../pool-request.ts";
import { principalFor } from "../principal.ts";
import { confirmOpened, refuseFailedSignIn, startSignIn } from "./sign-in.ts";

/** Saved by eve while it waits: a service's name, or the state of the credential's own sign-in. */
type Resume = { readonly service: string; readonly state?: string } | { readonly own: never };

/**
 * A connection's `auth` under `asUser`. eve pauses a call only for interactive auth, which only a
 * person may use, so a schedule or an anonymous caller gets the credential as it is.
 *
 * eve has one sign-in for all of a connection's services. It is for the service that last refused
 * the person, so if two refuse in one step, one call fails and the model must make it again. Once
 * the person has declined one service, eve asks for no other until the next turn.
 */
export function signInThroughPool(
  auth: ConnectionAuthDefinition,
  endpoint: string,
  access: Access,
): ConnectionAuthResolver {
  return async (ctx) => {
    const request = poolRequest(ctx, endpoint, access);
    const own = typeof auth === "function" ? await auth(ctx) : auth;
    const caller = ctx.session.auth.current;
    const principal = principalFor(own, caller);
    if (caller?.principalType !== "user" || !principal) return own;

    return defineInteractiveAuthorization<Resume>({
      getToken: (asked) => own.getToken({ ...asked, principal }),
      evict: (asked) => own.evict?.({ ...asked, principal }),
      async startAuthorization(asked) {
        if (own.startAuthorization && (await needsSignIn(own, { ...asked, principal }))) {
          const { challenge, resume = null } = await own.startAuthorization({
            ...asked,
            principal,
          });
          const displayName = own.displayName ?? challenge.displayName;
          return { challenge: { ...challenge, displayName }, resume: { own: resume as never } };
        }
        const { challenge, state } = await startSignIn(request, { returnUrl: asked.callbackUrl });
        return {
          challenge,
          resume: { service: challenge.displayName ?? "", ...(state && { state }) },
        };
      },
      async completeAuthorization({ resume, ...asked }) {
        if (resume && "service" in resume) {
          refuseFailedSignIn(asked.callback, resume.service);
          if (resume.state) await confirmOpened(request, resume.state);
        } else if (own.completeAuthorization) {
          return own.completeAuthorization({
            ...asked,
            principal,
            resume: resume?.own ?? undefined,
          });
        }
        return own.getToken({ connection: asked.connection, principal });
      },
    });
  };
}

function needsSignIn(
  provider: AuthorizationDefinition,
  { connection, principal }: Parameters<AuthorizationDefinition["getToken"]>[0],
): Promise<boolean> {
  return provider
    .getToken({ connection, principal })
    .then(() => false, isConnectionAuthorizationRequiredError);
}
