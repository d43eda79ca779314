import { hash } from "node:crypto";
import { kindOf } from "@internal/helpers";
import {
  type Grant,
  GrantKeeper,
  lapsesAt,
  refreshAt,
  Sealer,
  type SignIn,
  splitKeys,
  unlessKeyIsLost,
  Vault,
  withReplaced,
} from "@internal/oauth";
import {
  ConnectionAuthorizationRequiredError,
  type ConnectionPrincipal,
  defineInteractiveAuthorization,
  type InteractiveAuthorizationDefinition,
  type TokenResult,
} from "eve/connections";
import { randomPKCECodeVerifier } from "openid-client";
import { OAuthError, withOAuthErrors } from "./errors.ts";
import {
  type OAuthPrincipal,
  type OAuthUserOptions,
  parseOptions,
  type Settings,
  type SignedInAccount,
} from "./options.ts";
import { Provider } from "./provider.ts";
import { redirectFor } from "./redirect.ts";
import { readSecret } from "./secret.ts";
import { sqliteTokenStore } from "./sqlite-store.ts";

interface UserGrant extends Grant {
  /** The `state` of the sign-in that it came from. */
  readonly signIn: string;
  /** The account's `sub`, when there was an ID token. */
  readonly subject?: string;
}

export interface OAuthUser extends InteractiveAuthorizationDefinition {
  /**
   * Forgets a user's tokens, then revokes them at the provider. Says whether there were any. `id`
   * is the caller's `principalId`, and `issuer` is their `issuer`, or else their `authenticator`.
   */
  signOut(user: Pick<OAuthPrincipal, "id" | "issuer">): Promise<boolean>;
}

/**
 * An eve `auth` with which each user signs in to an OAuth provider. It needs `oauthCallback()`.
 *
 * A token is refreshed when it has 30 seconds left, or half its life if that is less.
 * - After an MCP service's 401, it is refreshed once. Further 401s in the next 5 seconds are taken
 *   to be for the old token.
 * - If the provider refuses the client, the call fails. If it refuses the refresh for another
 *   reason, the user is asked to sign in. In both cases the tokens stay, and are tried again after
 *   a minute.
 * - If the store fails to take a refresh, the process holds the new tokens, and retries for ten
 *   minutes and at that user's next call.
 * - A new sign-in revokes the old tokens at once if they are another account's, and otherwise at
 *   `signOut`.
 *
 * @example
 * const auth = oauthUser({
 *   issuer: "https://login.example.com",
 *   clientId: "support-agent",
 *   scopes: ["openid", "offline_access"],
 *   encryptionKey: () => process.env.OAUTH_KEY,
 * });
 */
export function oauthUser(options: OAuthUserOptions): OAuthUser {
  const settings = parseOptions(options);
  const { issuer, displayName } = settings;
  const provider = new Provider(settings);
  const sealer = new Sealer(async () =>
    splitKeys(await readSecret(settings.encryptionKey, "encryptionKey")),
  );
  const vault = new Vault<UserGrant>(settings.store ?? sqliteTokenStore(), sealer);
  const refresh = async (refreshToken: string) => (await provider.client()).refresh(refreshToken);
  // A refresh may need discovery first.
  const keeper = new GrantKeeper(vault, refresh, 2 * settings.timeoutMs);
  const slotOf = (principal: ConnectionPrincipal) => slotFor(settings, requireUser(principal));

  const definition = defineInteractiveAuthorization<string>({
    ...(displayName !== undefined && { displayName }),

    getToken: withOAuthErrors(async ({ principal }) => {
      const grant = await keeper.current(slotOf(principal));
      if (grant) return tokenResult(grant);
      throw new ConnectionAuthorizationRequiredError(displayName ?? issuer, {
        message: `The user must sign in at ${issuer}.`,
      });
    }),

    evict: withOAuthErrors(async ({ principal }) => keeper.reject(slotOf(principal))),

    startAuthorization: withOAuthErrors(async ({ principal, callbackUrl }) => {
      const signIn = { ...redirectFor(callbackUrl, settings), verifier: randomPKCECodeVerifier() };
      // eve keeps `resume` with the session, next to the code that the verifier would unlock.
      const resume = await sealer.seal(signIn, { purpose: "sign-in", slot: slotOf(principal) });
      return { challenge: { url: await provider.signInUrl(signIn) }, resume };
    }),

    completeAuthorization: withOAuthErrors(
      async ({ principal, resume = "", callback: { params } }) => {
        const slot = slotOf(principal);
        const { value: signIn } = await sealer.open<SignIn>(resume, { purpose: "sign-in", slot });
        if (params.state !== signIn.state) {
          throw new OAuthError(
            "invalid_callback",
            "The callback does not belong to this sign-in. Sign in again, with the newest link.",
          );
        }
        // eve replays this step after a crash, and a provider ends the grant if a code is used twice.
        const stored = await vault.read(slot);
        if (stored?.grant.signIn === signIn.state) return tokenResult(stored.grant);

        const client = await provider.client();
        const { tokens, account, claims } = await client.exchange(
          signIn,
          new URLSearchParams(params),
        );
        await checkAccount(settings, { principal: requireUser(principal), claims });
        const grant = {
          tokens,
          account,
          signIn: signIn.state,
          subject: claims?.sub as string | undefined,
        };
        const replaced = await keeper.replace(slot, grant);
        // The sign-in has worked, whatever becomes of these.
        await Promise.allSettled(replaced.map((old) => client.revoke(old.tokens)));
        if (lapsesAt(tokens) !== undefined) {
          console.warn(
            `oauthUser(): ${issuer} gave no lasting refresh token, so this sign-in will lapse. Add "offline_access" to "scopes", or allow the client refresh tokens.`,
          );
        }
        return tokenResult(grant);
      },
    ),
  });

  return {
    ...definition,
    signOut: withOAuthErrors(async (user) => {
      const slot = slotFor(settings, user);
      const grant = await keeper.take(slot).catch(unlessKeyIsLost);
      // Its key is gone, so it can be forgotten but not revoked.
      if (grant === undefined) await vault.overwrite(slot, undefined);
      if (!grant) return grant === undefined;
      const client = await provider.client();
      const [latest, ...earlier] = withReplaced(grant).map(({ tokens }) => client.revoke(tokens));
      await Promise.allSettled([latest, ...earlier]);
      await latest;
      return true;
    }),
  };
}

function requireUser(principal: ConnectionPrincipal): OAuthPrincipal {
  if (principal.type === "user") return principal;
  throw new OAuthError(
    "principal_required",
    "oauthUser() acts for a signed-in person, and there is none here. Use a credential of the app's.",
  );
}

/** A user's key in the store. A token for other scopes or another API is never handed out. */
function slotFor(
  { issuer, clientId, scopes, resource }: Settings,
  user: Pick<OAuthPrincipal, "id" | "issuer">,
): string {
  const client = [new URL(issuer).href, clientId, [...new Set(scopes)].sort(), resource];
  return hash("sha256", JSON.stringify([...client, user.issuer, user.id]));
}

async function checkAccount({ acceptAccount }: Settings, account: SignedInAccount): Promise<void> {
  if (!acceptAccount) return;
  const verdict: unknown = await Promise.try(acceptAccount, account).catch((error: unknown) => {
    throw new OAuthError(
      "account_refused",
      `"acceptAccount" threw (${kindOf(error)}), so the sign-in was not kept. Fix that callback.`,
    );
  });
  if (verdict === true) return;
  throw new OAuthError(
    "account_refused",
    "The account that signed in is not accepted for this user. They must sign in with their own.",
  );
}

function tokenResult({ tokens, subject }: UserGrant): TokenResult {
  return { token: tokens.accessToken, expiresAt: refreshAt(tokens), providerSubject: subject };
}
