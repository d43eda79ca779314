export { type ConnectToken, type ConnectTokenOptions, connectToken } from "./connect-token.ts";
export type { AuthErrorCode } from "./errors.ts";
export type { Narrow } from "./options.ts";
