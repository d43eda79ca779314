export { explain, type Fixes, OAuthFailure, type OAuthFailureCode } from "./failure.ts";
export { GrantKeeper, refreshAt } from "./grant-keeper.ts";
export { OWN_PARAMS } from "./own-params.ts";
export { explainFailure } from "./provider-failure.ts";
export { parseKey, Sealer, splitKeys } from "./sealer.ts";
export {
  type ClientAuthMethod,
  type ClientSetup,
  type SignIn,
  TokenClient,
  type Tokens,
} from "./token-client.ts";
export { type Entry, type Grant, type Opened, type SwapStore, Vault } from "./vault.ts";
