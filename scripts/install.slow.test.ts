import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  buildEveApp,
  Conversation,
  exec,
  installApp,
  installedVersion,
  ROOT,
  startEveApp,
  startPoolServer,
  tempDir,
} from "@fixtures/harness";
import { startEndpoint, startService, tool } from "@fixtures/services";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { cloneWorkingTree, ENTRY_POINTS, PACKAGES } from "./workspace.ts";

// A git install builds each package in a clone of its own.
vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });
// It runs many builds at once, which must not stall the test file that runs beside this one.
setPriority(Math.max(getPriority(), 5));

const EVE = ["eve", "ai"].map((name) => `${name}@${installedVersion(name)}`);
/** Its model asks the test what to say. */
const AGENT = join(ROOT, "fixtures/connecta-agent/agent");
const NOT_FOR_AN_AGENT = [
  /^@vercel\/connect$/,
  /quickjs/,
  /^@toolpool\/server$/,
  /^@modelcontextprotocol\/server$/,
  /^hono$/,
];

const scratch = await tempDir();
const repository = join(scratch.path, "repository");
const tarballs = join(scratch.path, "tarballs");

// The steps of docs/install.md, from a clone in which nothing is built.
beforeAll(async () => {
  await cloneWorkingTree(repository);
  await exec(repository, "pnpm", "install", "--frozen-lockfile", "--prefer-offline");
  await exec(
    repository,
    "pnpm",
    "--filter",
    "./packages/*",
    "pack",
    "--pack-destination",
    tarballs,
  );
});
afterAll(() => scratch.remove());

test("an app installed from tarballs with npm completes a turn", async () => {
  const app = await npmApp(
    "tarballs-app",
    PACKAGES.map(({ manifest }) => manifest.name),
    EVE,
  );
  // The patterns do find these packages where they are installed.
  const names = await installedNames(app);
  expect(NOT_FOR_AN_AGENT.filter((pattern) => !names.some((n) => pattern.test(n)))).toEqual([]);
  await expectToWork(app);
});

test("an app installed from a git URL with pnpm completes a turn", async () => {
  const app = join(scratch.path, "git-app");
  const url = `git+${pathToFileURL(repository).href}`;
  const specifiers = PACKAGES.map(({ id, manifest }) => [
    manifest.name,
    `${url}#path:packages/${id}`,
  ]);
  await installApp(app, Object.fromEntries(specifiers), {
    allowBuilds: Object.fromEntries(specifiers.map(([name]) => [`${name}@${url}`, true])),
    // So that a package cannot import what it does not declare.
    hoistPattern: [],
  });
  for (const { manifest } of PACKAGES) {
    expect(readdirSync(join(app, "node_modules", manifest.name))).toContain("LICENSE");
  }
  await expectToWork(app);
});

test("@toolpool/connections and its peers bring no Connect, QuickJS, Redis or server", async () => {
  const app = await npmApp("agent-only", withPeers("@toolpool/connections"), EVE);
  const names = await installedNames(app);
  expect(names.filter((name) => name.startsWith("@toolpool/"))).toEqual([
    "@toolpool/approval",
    "@toolpool/connections",
    "@toolpool/discovery",
  ]);
  const unwanted = [...NOT_FOR_AN_AGENT, /redis|valkey/];
  expect(names.filter((name) => unwanted.some((pattern) => pattern.test(name)))).toEqual([]);
  await importAll(app, ["@toolpool/connections"]);
});

test("@toolpool/cli and its peers run with no eve, Connect, QuickJS or Redis", async () => {
  const app = await npmApp("server-only", withPeers("@toolpool/cli"));
  const unwanted = /^eve$|^@vercel\/connect$|quickjs|redis|valkey/;
  expect((await installedNames(app)).filter((name) => unwanted.test(name))).toEqual([]);
  await toolpool(app, "init");
  expect(await toolpool(app, "doctor", "--config", "toolpool.json")).toMatchObject({ ok: true });
});

/** A package and the siblings that it cannot do without. */
function withPeers(name: string): string[] {
  const manifest = PACKAGES.find(({ manifest }) => manifest.name === name)?.manifest;
  if (!manifest) return [];
  const required = Object.keys(manifest.peerDependencies ?? {}).filter(
    (peer) => !manifest.peerDependenciesMeta?.[peer]?.optional,
  );
  return [...new Set([name, ...required.flatMap(withPeers)])];
}

async function npmApp(folder: string, ours: string[], others: string[] = []): Promise<string> {
  const app = join(scratch.path, folder);
  const files = PACKAGES.filter(({ manifest }) => ours.includes(manifest.name)).map(
    ({ id, manifest }) => join(tarballs, `toolpool-${id}-${manifest.version}.tgz`),
  );
  mkdirSync(app);
  writeFileSync(join(app, "package.json"), JSON.stringify({ name: "app", type: "module" }));
  await exec(app, "npm", "install", "--prefer-offline", "--no-audit", ...files, ...others);
  return app;
}

async function installedNames(app: string): Promise<string[]> {
  const installed: { name: string }[] = JSON.parse(await exec(app, "npm", "query", "*"));
  return installed.map(({ name }) => name).sort();
}

async function importAll(app: string, specifiers: string[]): Promise<void> {
  const script = specifiers.map((specifier) => `import "${specifier}";`).join("");
  await exec(app, process.execPath, "--input-type=module", "--eval", script);
}

async function toolpool(app: string, ...args: string[]) {
  return JSON.parse(await exec(app, join(app, "node_modules/.bin/toolpool"), ...args, "--json"));
}

/** From `toolpool init` to a turn with a program and an approved write, all on installed code. */
async function expectToWork(app: string): Promise<void> {
  await importAll(
    app,
    ENTRY_POINTS.map(({ specifier }) => specifier),
  );

  await using desk = await startService({
    instructions: "Look before you save.",
    tools: [tool("look", { readOnly: true, run: () => ({ open: 21 }) }), tool("save")],
  });
  for (const file of ["agent.ts", "channels/eve.ts", "instructions.md"]) {
    cpSync(join(AGENT, file), join(app, "agent", file));
  }
  writeFileSync(join(app, "mcp.json"), JSON.stringify({ mcpServers: { desk: { url: desk.url } } }));
  const { token } = await toolpool(app, "init", "--server", "--from", "mcp.json");
  const configFile = join(app, "toolpool.json");
  const config = JSON.parse(readFileSync(configFile, "utf8"));
  config.pools.assistant.code = "read";
  writeFileSync(configFile, JSON.stringify(config));
  const bin = join(app, "node_modules/@toolpool/cli/bin/toolpool.js");
  await using server = await startPoolServer(configFile, { bin, cwd: app });

  const call = (name: string, input: object) => ({
    toolCalls: [{ name: `pool__${name}`, input }],
  });
  const steps = [
    call("execute_code", { code: "return `open: ${(await tools.desk__look({})).open * 2}`" }),
    call("call_write_tool", { name: "desk__write__save", arguments: {} }),
  ];
  const prompts: string[] = [];
  await using model = await startEndpoint(({ params }) => {
    prompts.push(JSON.stringify(params));
    return Response.json(steps.shift() ?? { text: "done" });
  });
  await buildEveApp(app, { TOOLPOOL_URL: server.url });
  const env = { TOOLPOOL_URL: server.url, TOOLPOOL_TOKEN: token, MODEL_URL: model.url };
  await using eve = await startEveApp(app, { env, stateDir: app });

  const auth = { basic: { username: "test-user", password: "test" } };
  const chat = await Conversation.open({ baseUrl: eve.url, auth });
  const ran = () =>
    desk.requests.flatMap(({ method, params }) => (method === "tools/call" ? [params?.name] : []));
  const paused = await chat.say("go");
  expect(prompts[0]).toContain("Look before you save.");
  expect(prompts[1]).toContain("open: 42");
  expect(ran()).toEqual(["look"]);
  expect(await chat.answer(paused, "approve")).toMatchObject({ reply: "done", error: undefined });
  expect(ran()).toEqual(["look", "save"]);
}
