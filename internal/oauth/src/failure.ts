import { CodedError } from "@internal/helpers";

export type OAuthFailureCode =
  | "invalid_secret"
  | "access_denied"
  | "invalid_callback"
  | "provider_refused"
  | "provider_unavailable"
  | "invalid_provider_reply"
  | "store_unavailable"
  | "undecryptable"
  | "newer_format";

/** A cause that a change of settings can mend. */
export type Fault =
  | "invalid_client"
  | "grant_type"
  | "invalid_scope"
  | "invalid_target"
  | "invalid_request"
  | "invalid_reply"
  | "lost_key"
  | "newer_format"
  | "store_conflicts";

/** The fix for each fault, in the words of one package's options. */
export type Fixes = Readonly<Record<Fault, string>>;

/** Says what went wrong and holds no secret. So it has no `cause`, which could hold a token. */
export class OAuthFailure extends CodedError<"OAuthFailure", OAuthFailureCode> {
  readonly fault: Fault | undefined;

  constructor(code: OAuthFailureCode, message: string, fault?: Fault) {
    super("OAuthFailure", code, message);
    this.fault = fault;
  }
}

/**
 * A failure's message, followed by its fix.
 *
 * @example throw new OAuthError(failure.code, explain(failure, FIXES));
 */
export function explain({ message, fault }: OAuthFailure, fixes: Fixes): string {
  return fault ? `${message} ${fixes[fault]}` : message;
}
