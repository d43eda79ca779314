import { AdapterError } from "@internal/helpers";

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
  | "call_not_allowed"
  | "call_unknown"
  | "events_unsupported"
  | "connect_refused"
  | "connect_unavailable";

export class AuthError extends AdapterError<AuthErrorCode> {}
