/** Parameters of an authorization request that the client sets itself, and a user may not. */
export const OWN_PARAMS: readonly string[] = [
  "client_id",
  "code_challenge",
  "code_challenge_method",
  "redirect_uri",
  "resource",
  "response_mode",
  "response_type",
  "scope",
  "state",
];
