export { OAuthError, type OAuthErrorCode } from "./errors.ts";
export { type OAuthUser, oauthUser } from "./oauth-user.ts";
export type { OAuthUserOptions } from "./options.ts";
export { oauthCallback } from "./redirect.ts";
export { type SqliteTokenStoreOptions, sqliteTokenStore } from "./sqlite-store.ts";
export type { TokenStore } from "./store.ts";
