import { readdir, stat, symlink } from "node:fs/promises";
import { join } from "node:path";
import { parseEnv } from "node:util";
import { exec, sha256, startNode, toolpoolBin } from "@fixtures/harness";
import { STDIO_SERVICE, startService, tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { folder, names } from "./setup.ts";

const EVE_APP = {
  "package.json": { dependencies: { eve: "1" } },
  "agent/instructions.md": "Help.",
};
const ONE_FILE_APP = {
  ...EVE_APP,
  "package.json": { dependencies: { eve: "1", "@toolpool/eve": "1" } },
};
const ONE = { a: { command: "a" } };

async function imported(content: string | object, file = "mcp.json") {
  const here = await folder({ [file]: content });
  const result = await here.json(["init", "--from", file]);
  const config = JSON.parse(await here.read("toolpool.json"));
  const env = parseEnv(await here.read(".env.toolpool").catch(() => ""));
  return { here, result, config, services: config.mcpServers, env };
}

test("in an empty folder, the config serves and admits the token that was shown", async () => {
  const here = await folder();
  const { code, written, token } = await here.json(["init"]);
  expect({ code, written }).toEqual({ code: 0, written: ["toolpool.json", ".env.toolpool"] });
  expect(await here.read("toolpool.json")).not.toContain(token);

  expect((await here.toolpool(["doctor"])).stdout).toMatch(/No service is enabled[^]*1 warning/);

  await using server = startNode([toolpoolBin, "serve", "--port", "0"], { cwd: here.path });
  const url = await server.waitFor(/listening on (\S+)\n/);
  const env = { TOOLPOOL_URL: url, TOOLPOOL_TOKEN: token };
  expect(await here.json(["doctor", "--pool", "assistant"], env)).toMatchObject({ ok: true });
  expect(await here.json(["status"], env)).toMatchObject({ code: 0, status: "ready" });
});

test.each(["A=1", "TOOLPOOL_OPERATOR_TOKEN=mine"])(
  "an env file of %s keeps its lines, and has the operator's token",
  async (own) => {
    const here = await folder({ ".env.toolpool": own });
    await here.json(["init"]);
    const env = parseEnv(await here.read(".env.toolpool"));
    expect(env).toMatchObject(parseEnv(own));
    const { operators } = JSON.parse(await here.read("toolpool.json"));
    expect(operators).toEqual({ tokenSha256: [sha256(env.TOOLPOOL_OPERATOR_TOKEN ?? "")] });
  },
);

test("an imported file's services answer, with their secrets and tool filters", async () => {
  await using crm = await startService({
    tools: [tool("find", { readOnly: true }), tool("wipe")],
    tokens: ["s3cret-crm"],
  });
  const { here, result } = await imported({
    globalShortcut: "",
    mcpServers: {
      "My CRM": {
        url: crm.url,
        headers: { Authorization: "Bearer s3cret-crm" },
        disabledTools: ["wipe"],
        autoApprove: ["find"],
      },
      local: { command: process.execPath, args: [STDIO_SERVICE], includeTools: ["pid"] },
      off: { command: "absent", env: { A: "${env:UNSET}" }, disabled: true },
      empty: {},
    },
  });
  expect(result.notes.join("\n")).toMatch(/now "My-CRM"[^]*autoApprove[^]*"empty" was left out/);
  expect(names(await here.json(["tools", "--all"]))).toEqual(["My-CRM__find", "local__pid"]);
});

test("what the client denied is off in the pool, and what it asked about is a write", async () => {
  const reads = ["find", "salary", "notes.export"].map((name) => tool(name, { readOnly: true }));
  await using crm = await startService({ tools: [...reads, tool("delete_deal")] });
  const here = await folder({
    ".mcp.json": { mcpServers: { crm: { url: crm.url }, hr: { url: crm.url } } },
    ".claude/settings.json": {
      permissions: {
        deny: ["mcp__crm__delete*", "mcp__crm__notes_export", "mcp__hr"],
        ask: ["mcp__crm__salary"],
      },
    },
  });
  await here.json(["init", "--from", ".mcp.json"], { HOME: join(here.path, "home") });
  expect(names(await here.json(["tools", "--all"]))).toEqual(["crm__find", "crm__write__salary"]);
});

test("oauth blocks become signIn, with a key that the server takes", async () => {
  await using crm = await startService({ tools: [] });
  const { url } = crm;
  const { here, result, config, services, env } = await imported({
    mcpServers: {
      gemini: {
        httpUrl: url,
        oauth: {
          enabled: true,
          clientId: "a",
          clientSecret: "s3cret",
          scopes: ["read"],
          tokenUrl: url,
        },
      },
      claude: {
        type: "http",
        url,
        oauth: { clientId: "b", scopes: "read write", callbackPort: 8080 },
      },
      cursor: { url, auth: { CLIENT_ID: "c" } },
      bare: { url, oauth: {} },
      off: { url, oauth: { enabled: false } },
      token: { url, oauth: {}, headers: { Authorization: "Bearer abc" } },
    },
  });
  expect(Object.values<any>(services).map(({ signIn }) => signIn)).toEqual([
    {
      per: "user",
      clientId: "a",
      clientSecret: "${TOOLPOOL_GEMINI_CLIENT_SECRET}",
      scopes: ["read"],
    },
    { per: "user", clientId: "b", scopes: ["read", "write"] },
    { per: "user", clientId: "c" },
    { per: "user" },
    undefined,
    undefined,
  ]);
  expect(config).toMatchObject({
    encryptionKey: "${TOOLPOOL_ENCRYPTION_KEY}",
    agents: { app: { users: true } },
  });
  expect(env.TOOLPOOL_GEMINI_CLIENT_SECRET).toBe("s3cret");
  expect(result.notes.join("\n")).toMatch(/oauth.tokenUrl[^]*oauth.callbackPort/);
  const { checks } = await here.json(["doctor"]);
  expect(checks[0]).toMatchObject({ step: "config", status: "ok" });
  expect(checks.find(({ name }: any) => name === "bare").fix).toContain("no OAuth metadata");
});

test("secrets reach neither the output nor the config, and come back unchanged", async () => {
  const args = [
    ["--api-key", "s3cret1"],
    ["--token=s3cret2"],
    ["--header", "Authorization: Bearer s3cret3"],
    ["-e", "DB_PASSWORD=s3cret4"],
    ["postgres://me:s3cret5@db/app"],
    ["ghp_s3cret6AAAAAAAAAAAAAAAAAAAA"],
    ["--config", '{"apiKey":"s3cret7"}'],
    ["--verbose", "docs", "8080"],
  ].flat();
  const env = {
    ODD: "s3cret8 #'\"${a b}\\n$&",
    PEM: "s3cret9\nline",
    PIN_KEY: "1234",
    DIR: "/srv",
  };
  const servers = {
    local: { command: "npx", args, env },
    query: { url: "https://a.test/mcp?k=s3cretA", headers: { "X-Team": "s3cretB" } },
    path: { url: "https://a.test/s/s3cretCCCCCCCCCCCCCCCC/mcp" },
  };
  const here = await folder({ "mcp.json": { mcpServers: servers } });
  const { output } = await here.toolpool(["init", "--from", "mcp.json"]);
  const config = await here.read("toolpool.json");
  expect(output + config).not.toMatch(/s3cret|"1234"/);
  expect(config).toMatch(/"--verbose",\s+"docs",\s+"8080"[^]*"DIR": "\/srv"/);
  expect((await stat(join(here.path, ".env.toolpool"))).mode & 0o777).toBe(0o600);

  const values = parseEnv(await here.read(".env.toolpool"));
  const filled = JSON.parse(config, (_key, value) =>
    typeof value === "string" ? value.replace(/\$\{(\w+)\}/g, (_, n) => values[n] ?? "") : value,
  );
  expect(filled.mcpServers).toEqual(servers);
});

test("VS Code's inputs and variables become ours", async () => {
  const { here, result, services, env } = await imported(
    {
      inputs: [
        { type: "promptString", id: "api-key", description: "Your\nkey", password: true },
        { type: "pickString", id: "region", default: "eu" },
      ],
      servers: {
        web: {
          type: "http",
          url: "https://${input:region}.a.test/mcp",
          headers: { Authorization: "Bearer ${input:api-key}" },
        },
        files: {
          type: "stdio",
          command: "npx",
          args: ["${workspaceFolder}${/}docs", "${unknown}", 80],
          env: { KEY: "${input:api-key}", OTHER: "${env:Other}", GONE: null },
          envFile: "${workspaceFolder}/.env",
        },
      },
    },
    "app/.vscode/mcp.json",
  );
  const app = join(here.path, "app");
  expect(services).toEqual({
    web: {
      url: "https://${TOOLPOOL_INPUT_REGION}.a.test/mcp",
      headers: { Authorization: "Bearer ${TOOLPOOL_INPUT_API_KEY}" },
    },
    files: {
      command: "npx",
      args: [`${app}/docs`, "$${unknown}", "80"],
      env: { KEY: "${TOOLPOOL_INPUT_API_KEY}", OTHER: "${Other}" },
      envFile: `${app}/.env`,
      cwd: app,
    },
  });
  expect(env).toEqual({
    TOOLPOOL_OPERATOR_TOKEN: expect.any(String),
    TOOLPOOL_ENCRYPTION_KEY: expect.stringMatching(/^\w{64}$/),
    TOOLPOOL_INPUT_REGION: "eu",
    TOOLPOOL_INPUT_API_KEY: "",
    Other: "",
  });
  expect(result.unset).toEqual(["TOOLPOOL_INPUT_API_KEY", "Other"]);
});

test("a reference that mcp-remote fills in itself is left to it", async () => {
  const args = ["mcp-remote", "--header", "Authorization:${AUTH}"];
  const { services } = await imported({
    mcpServers: { a: { command: "npx", args, env: { AUTH: "Bearer s3cret" } } },
  });
  expect(services.a).toMatchObject({
    args: ["mcp-remote", "--header", "Authorization:$${AUTH}"],
    env: { AUTH: "Bearer ${TOOLPOOL_A_AUTH}" },
  });
});

test("names that differ only in spelling keep their own secrets", async () => {
  const entry = (KEY: string) => ({ command: "a", env: { KEY } });
  const { services, env } = await imported({ servers: { "a b": entry("1"), "a-b": entry("2") } });
  const valueOf = (name: string) => env[services[name].env.KEY.slice(2, -1)];
  expect([valueOf("a b"), valueOf("a-b")]).toEqual(["1", "2"]);
});

test.each<[string, string | object]>([
  ["settings.json", `{ "x": 1, "x": 2, // mine\n "mcp": { "servers": ${JSON.stringify(ONE)}, } }`],
  ["settings.json", { "mcp.servers": ONE }],
  ["a.code-workspace", { folders: [], settings: { mcp: { servers: ONE } } }],
  [".cursor/mcp.json", { mcpServers: ONE }],
])("finds the servers in %s", async (file, content) => {
  expect((await imported(content, file)).services).toEqual(ONE);
});

test.each<[string | object, RegExp]>([
  ['{ "mcpServers": { "a": { "command": s3cret } } }', /mcp\.json:1:37: Not valid JSON/],
  [{ mcpServers: { a: { command: "a", args: "s3cret" } } }, /mcpServers\.a\.args/],
  ['{ "servers": { "a": {}, "a": {} } }', /"a" is given twice/],
  [{ servers: ONE, mcpServers: ONE }, /in two blocks/],
  [{ theme: "s3cret" }, /has no servers/],
])("refuses %j, and writes nothing", async (content, message) => {
  const here = await folder({ "mcp.json": content });
  const { code, output } = await here.toolpool(["init", "--from", "mcp.json"]);
  expect({ code, output }).toEqual({ code: 1, output: expect.stringMatching(message) });
  expect(output).not.toContain("s3cret");
  expect(await readdir(here.path)).toEqual(["mcp.json"]);
});

test("with @toolpool/eve it writes one file, and adds the secrets to the app's own", async () => {
  const here = await folder({
    ...ONE_FILE_APP,
    ".env.local": "MINE=1",
    "mcp.json": { mcpServers: { a: { command: "a", env: { API_TOKEN: "marked-secret-1234" } } } },
  });
  const { written, token } = await here.json(["init", "--from", "mcp.json"]);
  expect([written, token]).toEqual([["agent/extensions/pool.ts", ".env.local"], undefined]);
  expect(await here.read("agent/extensions/pool.ts")).toMatch(
    /toolpool\(.*API_TOKEN: "\$\{TOOLPOOL_A_API_TOKEN\}"/s,
  );
  expect(parseEnv(await here.read(".env.local"))).toMatchObject({
    MINE: "1",
    TOOLPOOL_A_API_TOKEN: "marked-secret-1234",
  });
  expect(await here.read(".env.local")).not.toContain("ENCRYPTION_KEY");
});

test("an app gets no env file, key or ignore rule that it has no use for", async () => {
  const here = await folder({ ...ONE_FILE_APP, ".gitignore": ".env*\n.eve\n" });
  expect(await here.json(["init"])).toMatchObject({ written: ["agent/extensions/pool.ts"] });
  expect(await here.read("agent/extensions/pool.ts")).not.toMatch(/encryptionKey|assistant/);
  expect(await here.read(".gitignore")).toBe(".env*\n.eve\n");
});

test("an import replaces the untouched example, with a key for its sign-in, and nothing else", async () => {
  const here = await folder({
    ...ONE_FILE_APP,
    "mcp.json": { mcpServers: { a: { url: "https://a.test/mcp", oauth: {} } } },
  });
  await here.json(["init"]);
  await here.json(["init", "--from", "mcp.json"]);
  expect(await here.read("agent/extensions/pool.ts")).toMatch(/a\.test.*TOOLPOOL_ENCRYPTION_KEY/s);
  expect(await here.read(".env.local")).toMatch(/^TOOLPOOL_ENCRYPTION_KEY=\w{64}$/m);
  expect((await here.toolpool(["init", "--from", "mcp.json"])).output).toContain("already exists");
});

test("an app whose pool has another name gets no second one", async () => {
  const mine = { "agent/extensions/desk.ts": 'import toolpool from "@toolpool/eve";' };
  const here = await folder({ ...ONE_FILE_APP, ...mine });
  expect(await here.json(["init"])).toMatchObject({ written: [], kept: Object.keys(mine) });
});

test.each([
  ["package-lock.json", "npx eve dev"],
  ["pnpm-lock.yaml", "pnpm exec eve dev"],
  ["yarn.lock", "yarn eve dev"],
])("beside %s, the next step is %s", async (lockfile, command) => {
  const here = await folder({ ...ONE_FILE_APP, [lockfile]: "" });
  expect((await here.json(["init"])).next).toEqual([command]);
});

test("the next step runs as typed where toolpool is not on the PATH", async () => {
  const here = await folder();
  const { next } = await here.json(["init"]);
  expect(await exec(here.path, "sh", "-c", next[0])).toContain("No service is enabled");
});

test("in an eve app it writes the pool's tools and suggestions", async () => {
  const here = await folder(EVE_APP);
  expect((await here.json(["init"])).written).toEqual([
    "toolpool.json",
    ".env.toolpool",
    "agent/tools/pool.ts",
    "agent/instructions/pool-suggestions.ts",
  ]);
  expect(await here.read("agent/tools/pool.ts")).toMatch(/poolTools\(.*pool: "assistant"/s);
});

test("in an eve app it adds what is missing, and keeps the rest", async () => {
  const mine = { "toolpool.config.ts": "mine", "agent/connections/pool.ts": "mine" };
  const here = await folder({ ...EVE_APP, ...mine });
  const result = await here.json(["init", "--pool", "desk"]);
  expect(result).toMatchObject({
    written: ["agent/instructions/pool.ts"],
    kept: Object.keys(mine),
  });
  expect(result.token).toBeUndefined();
  expect(await here.read("agent/instructions/pool.ts")).toContain('{ pool: "desk" }');
  expect(await Promise.all(Object.keys(mine).map(here.read))).toEqual(["mine", "mine"]);
});

test.each(["toolpool.json", ".env.toolpool"])("an import stops at an existing %s", async (name) => {
  const here = await folder({
    "mcp.json": { servers: { a: { command: "a", env: { KEY: "k" } } } },
  });
  await symlink("elsewhere", join(here.path, name));
  const { code, output } = await here.toolpool(["init", "--from", "mcp.json"]);
  expect({ code, output }).toEqual({ code: 1, output: expect.stringContaining(`${name} already`) });
  expect((await readdir(here.path)).sort()).toEqual([name, "mcp.json"].sort());
});

test("with a sign-in among the services, each eve file says who is asking", async () => {
  const here = await folder({
    ...EVE_APP,
    "mcp.json": { mcpServers: { a: { url: "https://a.test/mcp", oauth: {} } } },
  });
  const { written } = await here.json(["init", "--from", "mcp.json"]);
  const files = await Promise.all(written.slice(2).map(here.read));
  expect(files).toEqual(Array(2).fill(expect.stringContaining("asUser: true")));
});

test("if one file cannot be written, none is", async () => {
  const here = await folder({ ...EVE_APP, "agent/instructions": "a file, not a folder" });
  const { code, output } = await here.toolpool(["init"]);
  expect({ code, output }).toEqual({ code: 1, output: expect.stringContaining("nothing was") });
  expect(await readdir(here.path)).not.toContain("toolpool.json");
});
