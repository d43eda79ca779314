import { expect, test } from "vitest";

// Each name here is a promise to users. Add to it with care, and never take one away.
test.each([
  ["auth-connect", ["connectToken"]],
  ["auth-env", ["envToken"]],
  ["auth-oidc", ["vercelOidcToken"]],
  ["auth-oauth", ["OAuthError", "oauthCallback", "oauthUser", "sqliteTokenStore"]],
  [
    "connecta",
    ["connectaConnection", "connectaEndpoint", "connectaInstructions", "gateConnectaWrites"],
  ],
  ["approval", ["approvalPrompt", "approvalRules", "approvers", "gateWrites"]],
  [
    "connections",
    [
      "PoolConfigError",
      "apiConnection",
      "definePool",
      "poolConnection",
      "poolEndpoint",
      "poolInstructions",
      "tenantConnections",
    ],
  ],
  [
    "discovery",
    ["DiscoveryError", "createInstructionsCache", "fetchInstructions", "normalizeToken"],
  ],
  ["sandbox", ["createSandbox"]],
  ["server", ["ConfigError", "createPoolServer", "defineConfig"]],
])("@toolpool/%s exports exactly its public API", async (name, names) => {
  const built = await import(new URL(`../packages/${name}/dist/index.js`, import.meta.url).href);
  expect(Object.keys(built).sort()).toEqual(names);
});

test("@toolpool/auth-connect/user exports exactly its public API", async () => {
  const built = await import(
    new URL("../packages/auth-connect/dist/user.js", import.meta.url).href
  );
  expect(Object.keys(built)).toEqual(["connectUser"]);
});
