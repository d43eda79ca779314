export type AuthErrorCode = "oidc_token_unavailable";

// Tells the pool server and discovery that the message holds no secret, so that they may log it.
const MARKER = Symbol.for("toolpool.AuthError");

/** Why there is no token. The message names the fix. */
export class AuthError extends Error {
  override readonly name = "AuthError";
  readonly code: AuthErrorCode;

  constructor(code: AuthErrorCode, message: string) {
    super(message);
    this.code = code;
    Object.defineProperty(this, MARKER, { value: true });
  }
}
