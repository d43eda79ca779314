import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ENTRY_POINTS } from "./workspace.ts";

// Each name here is a promise to users. Add to it with care, and never take one away.
const VALUES = new Map([
  ["auth-connect", ["connectToken"]],
  ["auth-connect/events", ["withEvents"]],
  ["auth-connect/user", ["connectUser"]],
  ["auth-env", ["envToken"]],
  ["auth-oidc", ["vercelOidcToken"]],
  ["auth-oauth", ["OAuthError", "oauthCallback", "oauthUser", "sqliteTokenStore"]],
  [
    "connecta",
    [
      "connectaConnection",
      "connectaEndpoint",
      "connectaInstructions",
      "connectaSkill",
      "gateConnectaWrites",
    ],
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
      "poolSuggestions",
      "poolTools",
      "tenantConnections",
    ],
  ],
  ["connections/extension", ["defineExtensionPool"]],
  ["eve", ["default"]],
  ["eve/plan", ["default"]],
  [
    "discovery",
    ["DiscoveryError", "createInstructionsCache", "fetchInstructions", "normalizeToken"],
  ],
  ["sandbox", ["createSandbox"]],
  ["server/optional", ["importRedis"]],
  [
    "server",
    [
      "ConfigError",
      "compareLocks",
      "createLock",
      "createPoolServer",
      "defineConfig",
      "defineFunction",
      "openSharedGrant",
      "storeWarningOf",
    ],
  ],
  ["store-redis", ["redisStore"]],
]);

const entries = ENTRY_POINTS.map((entry) => ({
  ...entry,
  name: entry.specifier.replace("@toolpool/", ""),
}));

test("every entry point is pinned, and none has gone", () => {
  expect(entries.map(({ name }) => name).sort()).toEqual([...VALUES.keys()].sort());
});

test.each(entries)("$specifier exports exactly its public API", async ({ name, code }) => {
  expect(Object.keys(await import(code)).sort()).toEqual(VALUES.get(name));
});

// `vitest run scripts/exports.test.ts -u` records a new type.
test("the exported types are exactly the public ones", () => {
  const lines = entries.flatMap(({ name, types }) =>
    declaredNames(readFileSync(types, "utf8"))
      .filter((declared) => !VALUES.get(name)?.includes(declared))
      .sort()
      .map((type) => `${name}: ${type}`),
  );
  expect(lines.join("\n")).toMatchInlineSnapshot(`
    "approval: ApprovalRule
    approval: ApproversOptions
    approval: PrincipalMatch
    approval: RulesOptions
    approval: RulesPolicy
    approval: Who
    auth-connect: AuthErrorCode
    auth-connect: ConnectToken
    auth-connect: ConnectTokenOptions
    auth-connect: Narrow
    auth-connect/user: ConnectUser
    auth-connect/user: ConnectUserOptions
    auth-env: AuthErrorCode
    auth-env: EnvToken
    auth-env: EnvTokenSource
    auth-oauth: OAuthErrorCode
    auth-oauth: OAuthUser
    auth-oauth: OAuthUserOptions
    auth-oauth: SqliteTokenStoreOptions
    auth-oauth: TokenStore
    auth-oidc: AuthErrorCode
    auth-oidc: VercelOidcToken
    connecta: ConnectaConnectionOptions
    connecta: ConnectaEndpointOptions
    connecta: ConnectaInstructionsOptions
    connecta: ConnectaPoolSelector
    connecta: ConnectaSkillOptions
    connections: ApiConnectionOptions
    connections: PoolConfigErrorCode
    connections: PoolConnectionOptions
    connections: PoolDefinition
    connections: PoolEndpointOptions
    connections: PoolInstructionsOptions
    connections: PoolOptions
    connections: PoolSelector
    connections: PoolSuggestionsOptions
    connections: PoolToolsOptions
    connections: TenantAccount
    connections: TenantConnectionsOptions
    connections: TenantScope
    discovery: CachedInstructionsRequest
    discovery: DiscoveryErrorCode
    discovery: FetchInstructionsOptions
    discovery: InstructionsCache
    discovery: InstructionsCacheOptions
    eve: ToolpoolOptions
    sandbox: Program
    sandbox: ProgramErrorCode
    sandbox: ProgramOutcome
    sandbox: Sandbox
    sandbox: SandboxOptions
    server: ConfigIssue
    server: FunctionContext
    server: HookCall
    server: Hooks
    server: Lock
    server: LockChange
    server: Logger
    server: PoolFunction
    server: PoolServer
    server: PoolServerConfig
    server: PoolServerOptions
    server: ServerStatus
    server: ServiceAuth
    server: ServiceStatus
    server: SharedGrant
    server: Store
    store-redis: RedisStore
    store-redis: RedisStoreOptions"
  `);
});

function declaredNames(declarations: string): string[] {
  const exported = /^export (?:(?:type )?\{([^}]*)\}|(?:declare )?\w+ (\w+)|(\*))/gm;
  return [...declarations.matchAll(exported)].flatMap(
    ([, list, single, star]) => (list ?? single ?? star)?.match(/[\w*]+(?=\s*(?:,|$))/g) ?? [],
  );
}
