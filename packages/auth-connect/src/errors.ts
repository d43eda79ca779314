export type AuthErrorCode =
  | "invalid_option"
  | "oidc_token_unavailable"
  | "oidc_token_refused"
  | "no_connector_for_environment"
  | "connector_not_found"
  | "connector_not_attached"
  | "connector_not_installed"
  | "sign_in_required"
  | "sign_in_incomplete"
  | "principal_required"
  | "connect_refused"
  | "connect_unavailable";

// Tells the pool server and discovery that the message holds no secret, so that they may log it.
const MARKER = Symbol.for("toolpool.AuthError");

/** Why there is no token. The message names the fix. */
export class AuthError extends Error {
  override readonly name = "AuthError";
  readonly code: AuthErrorCode;

  constructor(code: AuthErrorCode, message: string) {
    super(message);
    this.code = code;
    markAsSafe(this);
  }
}

export function markAsSafe(error: Error & { readonly code: AuthErrorCode }): Error {
  return Object.defineProperty(error, MARKER, { value: true });
}
