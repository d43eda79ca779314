export type { AuthErrorCode } from "./errors.ts";
export { type VercelOidcToken, vercelOidcToken } from "./vercel-oidc-token.ts";
