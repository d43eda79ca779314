import { AdapterError } from "@internal/helpers";

export type AuthErrorCode =
  "invalid_option" | "token_missing" | "token_unreadable" | "invalid_token";

export class AuthError extends AdapterError<AuthErrorCode> {}
