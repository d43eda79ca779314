import { CodedError, isMarked } from "@internal/helpers";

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

/**
 * Why an endpoint's instructions or tools could not be read. It never holds a token.
 *
 * @example if (DiscoveryError.is(error) && error.code === "credential_refused") renewToken();
 */
export class DiscoveryError extends CodedError<"DiscoveryError", DiscoveryErrorCode> {
  /** The HTTP status, when the endpoint refused the request with one. */
  readonly status: number | undefined;

  constructor(code: DiscoveryErrorCode, message: string, status?: number) {
    super("DiscoveryError", code, message);
    this.status = status;
  }

  static is(value: unknown): value is DiscoveryError {
    return isMarked(value, "DiscoveryError");
  }
}
