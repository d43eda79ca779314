import { expect, test } from "vitest";

// Each name here is a promise to users. Add to it with care, and never take one away.
test.each([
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
