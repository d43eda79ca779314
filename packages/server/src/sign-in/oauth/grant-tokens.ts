import { OAuthFailure } from "@internal/oauth";
import { type Logger, withoutRepeats } from "../../core/logger.ts";
import type { Tokens } from "../../sources/credentials/credential.ts";
import { SourceFailure } from "../../sources/failure.ts";
import { reasonOf } from "../sign-in-method.ts";
import { readChallenge } from "./discovery.ts";
import type { Grants } from "./grants.ts";
import type { OAuthSignIn } from "./oauth-sign-in.ts";

/**
 * The tokens of a service with `signIn`.
 *
 * @example await grantTokens(grants, signIn, logger).get({ person, access: "read" });
 */
export function grantTokens(grants: Grants, signIn: OAuthSignIn, logger: Logger): Tokens {
  const service = grants.service.name;
  const warn = withoutRepeats(logger);

  /** The fix is for the operator, so it is logged. The model sees only the code. */
  function fail(error: unknown): never {
    const code = error instanceof OAuthFailure ? error.code : "store_unavailable";
    warn({ service, code, reason: reasonOf(error) }, "A grant gave no token");
    // The row stays, in case its key comes back before a new sign-in replaces it.
    if (code === "undecryptable")
      throw new SourceFailure("needs_sign_in", "its grant does not open");
    const willPass = code === "provider_unavailable" || code === "store_unavailable";
    throw new SourceFailure(
      willPass ? "unreachable" : "unauthorized",
      `its grant gave no token: ${code}`,
    );
  }

  return {
    isPersonal: signIn.per === "user",
    async get({ person }) {
      const token = await grants.accessToken(person).catch(fail);
      if (token === undefined) throw new SourceFailure("needs_sign_in", "no grant");
      return token;
    },
    async refused({ person }, { token, status, challenge, isRetry }) {
      const { error, scopes } = readChallenge(challenge);
      if (error === "insufficient_scope") {
        // The grant stays: it still serves the calls that it covers.
        await signIn.scopes.want(person, scopes).catch(fail);
        throw new SourceFailure("needs_sign_in", "its grant lacks a scope");
      }
      if (status !== 401) return false;
      if (isRetry) throw new SourceFailure("needs_sign_in", "its grant was refused");
      await grants.reject(person, token).catch(fail);
      return true;
    },
  };
}
