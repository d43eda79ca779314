import { type ConnectTokenParams, startAuthorization } from "@vercel/connect";
import {
  ConnectionAuthorizationFailedError,
  ConnectionAuthorizationRequiredError,
  type ConnectionPrincipal,
  type InteractiveAuthorizationDefinition,
} from "eve/connections";
import { askConnect } from "./ask-connect.ts";
import { currentDeployment, eveMetadata } from "./deployment.ts";
import { AuthError, markAsSafe } from "./errors.ts";
import { type ConnectOptions, readOptions } from "./options.ts";
import { evictToken, forgetTokens, getToken, revokeGrant } from "./tokens.ts";

export interface ConnectUserOptions extends ConnectOptions {
  /** The service's name on the sign-in button. Default: the name that Connect has for it. */
  readonly displayName?: string;
}

export interface ConnectUser extends InteractiveAuthorizationDefinition {
  /** Ends one person's grant at Connect, and drops their tokens in this process. */
  readonly revoke: (principal: ConnectionPrincipal) => Promise<void>;
}

/** Each signed-in person's own token from Vercel Connect. eve pauses the turn while they sign in. */
export function connectUser(options: string | ConnectUserOptions): ConnectUser {
  const { connector, displayName, ...rest } = readOptions(options, ["displayName"]);

  function paramsFor(principal: ConnectionPrincipal): ConnectTokenParams {
    if (principal?.type === "user" && principal.id) {
      return { ...rest, subject: { type: "user", id: principal.id, issuer: principal.issuer } };
    }
    throw new AuthError(
      "principal_required",
      "connectUser() needs a signed-in person. For the app's own token, use connectToken().",
    );
  }

  const adapter: ConnectUser = {
    principalType: "user",
    vercelConnect: eveMetadata(connector),
    ...(displayName !== undefined && { displayName }),

    getToken: ({ principal }) => inEveTerms(() => getToken(connector, paramsFor(principal))),

    startAuthorization: ({ principal, callbackUrl }) =>
      inEveTerms(async () => {
        const params = paramsFor(principal);
        const deployment = await currentDeployment(connector);
        const request = startAuthorization(deployment.connector, params, {
          vercelToken: deployment.vercelToken,
          callbackUrl,
          // Resumes the turn even if the browser never comes back. Connect calls only https.
          ...(callbackUrl.startsWith("https:") && { webhook: callbackUrl }),
          deviceCode: true,
        });
        const started = await askConnect(request, deployment, params.subject);
        const name = started.connector?.serviceName ?? started.connector?.name;
        const challenge = {
          url: started.url,
          ...(started.deviceCode && { userCode: started.deviceCode }),
          ...(started.expiresAt && { expiresAt: new Date(started.expiresAt).toISOString() }),
          ...(name && { displayName: name }),
        };
        return { challenge };
      }),

    // The callback proves nothing. Only Connect's answer for this person does.
    completeAuthorization: ({ principal }) =>
      inEveTerms(async () => {
        const params = paramsFor(principal);
        await forgetTokens(connector, params);
        return getToken(connector, params).catch((error: AuthError) => {
          if (error.code !== "sign_in_required") throw error;
          throw new AuthError(
            "sign_in_incomplete",
            "The sign-in was refused or not finished. Ask again to start a new one.",
          );
        });
      }),

    evict: async ({ principal }) => evictToken(connector, paramsFor(principal)),
    revoke: async (principal) => revokeGrant(connector, paramsFor(principal)),
  };
  // eve refuses an `auth` that lists a key it does not know.
  return Object.defineProperty(adapter, "revoke", { enumerable: false });
}

/** eve starts a sign-in on one of its own errors, and reports the other's `reason`. */
async function inEveTerms<T>(action: () => Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    if (!(error instanceof AuthError)) throw error;
    const { code, message } = error;
    const translated =
      code === "sign_in_required"
        ? new ConnectionAuthorizationRequiredError("connect", { message })
        : new ConnectionAuthorizationFailedError("connect", {
            message,
            reason: code,
            retryable: code === "connect_unavailable",
          });
    throw markAsSafe(Object.assign(translated, { code }));
  }
}
