import { existsSync, readdirSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import {
  buildEveApp,
  exec,
  NO_REDIS,
  REDIS_URL,
  ROOT,
  readManifest,
  startEveApp,
  tempDir,
} from "@fixtures/harness";
import { startService, tool } from "@fixtures/services";
import { afterAll, describe, expect, test, vi } from "vitest";
import {
  addScriptedAgent,
  EVE,
  importAll,
  installedNames,
  installTools,
  npmInstall,
  startModel,
  talkTo,
  writeFiles,
} from "./test-apps.ts";

vi.setConfig({ testTimeout: 900_000 });

const MOUNT = "agent/extensions/pool.ts";
const MANIFEST = {
  name: "app",
  version: "1.0.0",
  private: true,
  type: "module",
  dependencies: EVE,
};
const APP = { "package.json": MANIFEST, "agent/instructions.md": "Help." };

const running = new AsyncDisposableStack();
afterAll(() => running.disposeAsync());
const scratch = running.use(await tempDir()).path;
const desk = running.use(
  await startService({ tools: [tool("look", { readOnly: true, run: () => ({ open: 21 }) })] }),
);
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

/** As typed in `cwd`, with no terminal. */
function addTo(cwd: string, args: string[], variables: string[] = []): Promise<string> {
  const settings = ["CI=true", "npm_config_prefer_offline=true", ...variables];
  return exec(cwd, "env", ...settings, join(ROOT, "scripts/pnpm"), "add-to", ...args);
}

/** Types the printed steps, of which the last only shows its help. */
function followNext(cwd: string, output: string, variables: string[] = []): Promise<string> {
  const steps = `${output.split("\nNext:\n")[1]?.trimEnd()} --help`;
  return exec(cwd, "env", "EVE_TELEMETRY_DISABLED=1", ...variables, "sh", "-ec", steps);
}

async function bytesOnDisk(dir: string): Promise<number> {
  return Number.parseInt(await exec(dir, "du", "-sk", "."), 10) * 1024;
}

describe("with npm", () => {
  const app = join(scratch, "our apps/my agent");
  const args = ["our apps/my agent", "--from", "my mcp.json"];

  test("it imports the services, adds at most 60 MB, and prints steps that work", async () => {
    writeFiles(scratch, { "my mcp.json": { mcpServers: { desk: { url: desk.url } } } });
    await npmInstall(writeFiles(app, APP));
    const before = await bytesOnDisk(app);
    const output = await addTo(scratch, args);
    expect((await bytesOnDisk(app)) - before).toBeLessThanOrEqual(60e6);
    expect((await installedNames(app)).filter((name) => /redis|wordnet/.test(name))).toEqual([]);
    expect(read(app, MOUNT)).toContain(desk.url);
    expect(await followNext(scratch, output)).toContain("eve dev");
  });

  test("a second run replaces other code of the same version, and keeps the config", async () => {
    const current = readdirSync(join(app, "vendor"));
    const { name, version } = readManifest(join(ROOT, "packages/discovery"));
    const older = `vendor/toolpool-discovery-${version}.tgz`;
    writeFiles(scratch, { "package/package.json": { name, version }, "package/older.js": "" });
    await exec(scratch, "tar", "-czf", join(app, older), "package");
    await npmInstall(app, `./${older}`);
    const edited = `${read(app, MOUNT)}// Mine.\n`;
    writeFiles(app, { [MOUNT]: edited });

    expect(await addTo(scratch, args)).toContain("Nothing was imported");
    expect(readdirSync(join(app, "node_modules", name))).toContain("dist");
    expect(readdirSync(join(app, "vendor"))).toHaveLength(current.length);
    expect(existsSync(join(app, older))).toBe(false);
    expect(read(app, MOUNT)).toBe(edited);
  });

  test("a pool with Redis says how to get the client, and a run then brings it", async ({
    skip,
  }) => {
    skip(!REDIS_URL, NO_REDIS);
    const store = `store: { redis: "\${REDIS_URL}", prefix: "${crypto.randomUUID()}:" },`;
    writeFiles(app, { [MOUNT]: read(app, MOUNT).replace("mcpServers", `${store} mcpServers`) });
    addScriptedAgent(app);
    await using model = await startModel();
    const turn = async () => {
      await buildEveApp(app);
      // pnpm sets NODE_PATH for the test runner, which would lead to the checkout's own client.
      const env = { MODEL_URL: model.url, REDIS_URL, NODE_PATH: undefined };
      await using eve = await startEveApp(app, { env, stateDir: app });
      const { calls } = await (await talkTo(eve.url)).say("go");
      return { calls, log: eve.output() };
    };
    expect((await turn()).log).toContain("add-to <app folder> --with store-redis");

    await addTo(app, ["."]);
    model.willCall("call_tool", { name: "desk__look", arguments: {} });
    expect((await turn()).calls).toMatchObject([{ output: { open: 21 } }]);
  });
});

describe("in a workspace", () => {
  let tools: Promise<string> | undefined;

  test.for([
    [
      "pnpm",
      "pnpm-lock.yaml",
      { "pnpm-workspace.yaml": { packages: ["apps/*"], skills: { dirs: [] } } },
    ],
    ["yarn", "yarn.lock", { "yarn.lock": "" }],
    ["bun", "bun.lock", { "bunfig.toml": "" }],
  ] as const)("it installs with the workspace's %s", async ([name, lockfile, files]) => {
    tools ??= installTools(join(scratch, "tools"), "yarn@1.22.22", "bun@1.5.0");
    const registry = (await exec(scratch, "npm", "config", "get", "registry")).trim();
    const path = [join(await tools, ".bin"), process.env.PATH];
    // Yarn has a default registry of its own.
    const variables = [`PATH=${path.join(delimiter)}`, `YARN_REGISTRY=${registry}`];
    const root = writeFiles(join(scratch, `${name} workspace`), {
      "package.json": { private: true, workspaces: ["apps/*"] },
      ...files,
    });
    const app = writeFiles(join(root, "apps/agent"), {
      ...APP,
      // It uses a package of ours, and has no pool yet.
      "agent/lib/token.ts": 'export { envToken } from "@toolpool/auth-env";',
    });
    await exec(root, "env", ...variables, name, "install");

    const output = await addTo(root, ["apps/agent", "--with", "auth-oidc"], variables);
    expect(output).toContain(`Installing with ${name}`);
    expect(read(root, lockfile)).toContain("toolpool-eve-");
    const names = ["eve", "auth-env", "auth-oidc"].map((id) => `@toolpool/${id}`);
    expect(await importAll(app, names)).toBe("ok\n");
    expect(await followNext(root, output, variables)).toContain("eve dev");
  });
});

test.for([
  [[], /Usage/],
  [["absent"], /absent is not an eve app/],
  [[".", "--from", "absent.json"], /Cannot read .*absent\.json/],
  [[".", "--with", "redis"], /no package @toolpool\/redis.*store-redis/],
  [["."], /package\.json is as it was/],
] as const)("after a refusal of %j, the app is as it was", async ([args, cause]) => {
  await using dir = await tempDir();
  const dependencies = { eve: "file:absent.tgz" };
  const app = writeFiles(dir.path, { ...APP, "package.json": { dependencies } });
  const before = read(app, "package.json");
  await expect(addTo(app, [...args])).rejects.toThrow(cause);
  expect(read(app, "package.json")).toBe(before);
  expect(readdirSync(app).sort()).toEqual(["agent", "package.json"]);
});

test.for([
  ["^0.5.4", {}],
  ["*", { "node_modules/eve/package.json": { version: "0.5.4" } }],
] as const)("an old eve, asked for as %s, is refused before the build", async ([eve, files]) => {
  await using dir = await tempDir();
  const app = writeFiles(dir.path, { ...APP, "package.json": { dependencies: { eve } }, ...files });
  const refusal = await addTo(app, ["."]).catch(String);
  expect(refusal).toMatch(/has eve \^?0\.5\.4[^]*\n {2}npm install 'eve@\^1/);
  expect(refusal).not.toContain("Building");
});
