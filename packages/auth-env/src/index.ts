export { type EnvToken, type EnvTokenSource, envToken } from "./env-token.ts";
export type { AuthErrorCode } from "./errors.ts";
