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

// A marker rather than `instanceof`: a bundler may load two copies of this package.
const MARKER = Symbol.for("toolpool.OAuthError");
// Shared by the auth adapters: the message holds no secret, so other packages may repeat it.
const SAFE_TO_SHOW = Symbol.for("toolpool.AuthError");

/**
 * Why a user has no token. eve reports `code` as the failure's `reason`, and shows the message to
 * the model. So it has no `cause`: a library's error may hold a whole token response.
 */
export class OAuthError extends ConnectionAuthorizationFailedError {
  readonly code: OAuthErrorCode;

  constructor(code: OAuthErrorCode, message: string) {
    super("oauth", { message, reason: code, retryable: WORTH_RETRYING.includes(code) });
    this.code = code;
    Object.defineProperty(this, MARKER, { value: true });
    Object.defineProperty(this, SAFE_TO_SHOW, { value: true });
  }

  static is(value: unknown): value is OAuthError {
    return typeof value === "object" && value !== null && MARKER in value;
  }
}

/** Names a foreign error by its code or class. Its message may quote a secret. */
export function kindOf(error: unknown): string {
  if (!(error instanceof Error)) return "not an Error";
  if ("code" in error && typeof error.code === "string") return error.code;
  return error.cause instanceof Error ? kindOf(error.cause) : error.name;
}
