import { isMarked, mark } from "@internal/helpers";
import { explain, type Fixes, OAuthFailure } from "@internal/oauth";
import { ConnectionAuthorizationFailedError } from "eve/connections";

export type OAuthErrorCode =
  | "invalid_option"
  | "principal_required"
  | "invalid_secret"
  | "access_denied"
  | "account_refused"
  | "invalid_callback"
  | "provider_refused"
  | "provider_unavailable"
  | "invalid_provider_reply"
  | "store_unavailable"
  | "undecryptable"
  | "newer_format";

const WORTH_RETRYING: readonly OAuthErrorCode[] = [
  "invalid_callback",
  "provider_unavailable",
  "store_unavailable",
];

const FIXES: Fixes = {
  invalid_client: 'Check "clientId", "clientSecret" and "clientAuthMethod".',
  grant_type: "Allow the client the authorization_code and refresh_token grants.",
  invalid_scope: 'Check that the client may ask for all of "scopes".',
  invalid_target: 'Check "resource".',
  invalid_request: 'Check "authorizationParams" and the provider\'s log.',
  invalid_reply: 'Check that "issuer" is exactly the provider\'s, and "metadata".',
  lost_key:
    "Add the earlier key after the new one, with a comma between them. If it is lost, call signOut() for this user or empty the token store.",
  newer_format: "Upgrade @toolpool/auth-oauth.",
  store_conflicts: 'Check that its "replace" returns true when it stores a value.',
};

/**
 * Why a user has no token. eve reports `code` as the failure's `reason`, and shows the message to
 * the model. So it has no `cause`: a library's error may hold a whole token response.
 *
 * @example if (OAuthError.is(error) && error.code === "undecryptable") await auth.signOut(user);
 */
export class OAuthError extends ConnectionAuthorizationFailedError {
  readonly code: OAuthErrorCode;

  constructor(code: OAuthErrorCode, message: string) {
    super("oauth", { message, reason: code, retryable: WORTH_RETRYING.includes(code) });
    this.code = code;
    mark(this, "OAuthError");
    mark(this, "AuthError");
  }

  static is(value: unknown): value is OAuthError {
    return isMarked(value, "OAuthError");
  }
}

/** Makes a function reject with an `OAuthError` that names the fix among this package's options. */
export function withOAuthErrors<Input, Output>(
  run: (input: Input) => Promise<Output>,
): (input: Input) => Promise<Output> {
  return (input) =>
    run(input).catch((error: unknown) => {
      throw error instanceof OAuthFailure
        ? new OAuthError(error.code, explain(error, FIXES))
        : error;
    });
}
