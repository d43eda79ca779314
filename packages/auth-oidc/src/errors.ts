import { AdapterError } from "@internal/helpers";

export type AuthErrorCode = "oidc_token_unavailable";

export class AuthError extends AdapterError<AuthErrorCode> {}
