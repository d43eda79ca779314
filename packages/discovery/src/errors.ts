export type DiscoveryErrorCode =
  | "invalid_option"
  | "invalid_token"
  | "credential_unavailable"
  | "credential_refused"
  | "sign_in_required"
  | "network_error"
  | "timeout"
  | "http_error"
  | "invalid_reply"
  | "reply_too_large"
  | "instructions_too_large";

// A marker rather than `instanceof`: a bundler may load two copies of this package.
const MARKER = Symbol.for("toolpool.DiscoveryError");

/** Why an endpoint's instructions could not be read. It never holds a token or a reply's text. */
export class DiscoveryError extends Error {
  override readonly name = "DiscoveryError";
  readonly code: DiscoveryErrorCode;
  /** The HTTP status, when the endpoint refused the request with one. */
  readonly status: number | undefined;

  constructor(code: DiscoveryErrorCode, message: string, status?: number) {
    super(message);
    this.code = code;
    this.status = status;
    Object.defineProperty(this, MARKER, { value: true });
  }

  static is(value: unknown): value is DiscoveryError {
    return typeof value === "object" && value !== null && MARKER in value;
  }
}

/** Toolpool's auth adapters mark an error whose message names the fix and holds no secret. */
export function isAdapterError(error: unknown): error is Error {
  return error instanceof Error && Symbol.for("toolpool.AuthError") in error;
}

/** Names a foreign error by its code or class. Its message may quote a credential. */
export function kindOf(error: unknown): string {
  if (!(error instanceof Error)) return "not an Error";
  if ("code" in error && typeof error.code === "string") return error.code;
  return error.cause instanceof Error ? kindOf(error.cause) : error.name;
}

/** A URL without its query, which may hold a key. */
export function printable(url: URL): string {
  return url.origin + url.pathname;
}
