import {
  AuthorizationResponseError,
  ClientError,
  ResponseBodyError,
  WWWAuthenticateChallengeError,
} from "openid-client";
import { kindOf, OAuthError } from "./errors.ts";

// Only these names are repeated. A provider's own words could hold a token or address the model.
const FIXES = new Map([
  ["invalid_client", 'Check "clientId", "clientSecret" and "clientAuthMethod".'],
  ["unauthorized_client", "Allow the client the authorization_code and refresh_token grants."],
  ["unsupported_grant_type", "Allow the client the authorization_code and refresh_token grants."],
  ["invalid_scope", 'Check that the client may ask for all of "scopes".'],
  ["invalid_target", 'Check "resource".'],
  ["invalid_request", 'Check "authorizationParams" and the provider\'s log.'],
]);
const OUTAGES = ["server_error", "temporarily_unavailable"];

/** The `error` of a provider's OAuth error response. */
export function oauthErrorOf(error: unknown): string | undefined {
  if (error instanceof WWWAuthenticateChallengeError) return "invalid_client";
  const isOAuthError =
    error instanceof ResponseBodyError || error instanceof AuthorizationResponseError;
  return isOAuthError ? error.error : undefined;
}

/** Turns what openid-client threw into an error that is safe to show and names the fix. */
export function explainFailure(error: unknown, issuer: string, step: string): OAuthError {
  if (OAuthError.is(error)) return error;
  const name = oauthErrorOf(error);
  const status = statusOf(error);
  const detail = status === undefined ? kindOf(error) : `status ${status}`;

  if (isOutage(error, name, status)) {
    return new OAuthError(
      "provider_unavailable",
      `${issuer} was unavailable for ${step} (${detail}). Try again later.`,
    );
  }
  if (name === "access_denied") {
    return new OAuthError("access_denied", `Access was refused at ${issuer}. Do not ask again.`);
  }
  if (name === "invalid_grant") {
    return new OAuthError(
      "invalid_callback",
      `The sign-in at ${issuer} has expired or was already used. Sign in again.`,
    );
  }
  if (name !== undefined) {
    const fix = FIXES.get(name);
    const cause = fix ? ` (${name}). ${fix}` : ". The provider's log has the reason.";
    return new OAuthError("provider_refused", `${issuer} refused the ${step}${cause}`);
  }
  return new OAuthError(
    "invalid_provider_reply",
    `${issuer} gave an invalid reply to the ${step} (${detail}). Check that "issuer" is exactly the provider's, and "metadata".`,
  );
}

function isOutage(error: unknown, name: string | undefined, status = 0): boolean {
  if (status === 429 || status >= 500 || OUTAGES.includes(name ?? "")) return true;
  // fetch reports a network failure as a TypeError with a cause.
  if (error instanceof TypeError) return error.cause !== undefined;
  return error instanceof ClientError && error.code === "OAUTH_TIMEOUT";
}

function statusOf(error: unknown): number | undefined {
  if (error instanceof ResponseBodyError) return error.status;
  return error instanceof Error && error.cause instanceof Response ? error.cause.status : undefined;
}
