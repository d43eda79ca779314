// The release workflow's own steps publish to Verdaccio, from a clone in which nothing is built.
// Every test here then uses what they packed.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { getPriority, setPriority } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  buildEveApp,
  eveBin,
  exec,
  freePort,
  installApp,
  ROOT,
  readManifest,
  runNode,
  startEveApp,
  startPoolServer,
  tempDir,
} from "@fixtures/harness";
import { startService, tool } from "@fixtures/services";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { parse } from "yaml";
import { withPeers } from "./add-to/choose-packages.ts";
import {
  addScriptedAgent,
  EVE,
  importAll,
  installedNames,
  npmInstall,
  startModel,
  talkTo,
  writeFiles,
} from "./test-apps.ts";
import { type Registry, startVerdaccio } from "./verdaccio.ts";
import { cloneWorkingTree, ENTRY_POINTS, PACKAGES } from "./workspace.ts";

vi.setConfig({ testTimeout: 900_000, hookTimeout: 900_000 });
// It runs many builds at once, which must not stall the test file that runs beside this one.
setPriority(Math.max(getPriority(), 5));

/** Heavy libraries, and the only packages that may bring each. */
const BROUGHT_BY: [library: RegExp, ids: string[]][] = [
  [/^@vercel\/connect$/, ["auth-connect"]],
  [/quickjs/, ["eve", "sandbox"]],
  [/^@redis\//, ["store-redis"]],
  [/^hono$|^@modelcontextprotocol\/server$/, ["cli", "eve", "server"]],
  [/^eve$/, ["approval", "auth-oauth", "connecta", "connections", "eve"]],
];
const ITEM = JSON.parse(readFileSync(join(ROOT, "registry/pool.json"), "utf8"));
const MOUNT = "agent/extensions/pool.ts";

const running = new AsyncDisposableStack();
afterAll(() => running.disposeAsync());
const scratch = running.use(await tempDir()).path;
const clone = join(scratch, "repository");
const desk = running.use(
  await startService({
    instructions: "Look before you save.",
    tools: [tool("look", { readOnly: true, run: () => ({ open: 21 }) }), tool("save")],
  }),
);
let registry: Registry;
let version: string;

beforeAll(async () => {
  const starting = startVerdaccio(join(scratch, "verdaccio"));
  await cloneWorkingTree(clone);
  // So that there is something to release, whatever is pending.
  writeFiles(clone, { ".changeset/a.md": '---\n"@toolpool/discovery": minor\n---\n\nA change.\n' });
  await runStep("install");
  await runStep("version");
  version = readManifest(join(clone, "packages/discovery")).version;
  // As turbo's cache leaves it, when it restores one build over another.
  await exec(clone, "pnpm", "build", "--filter=@toolpool/discovery");
  writeFiles(clone, { "packages/discovery/dist/stale.js": "" });

  registry = running.use(await starting);
  // In place of the user's own settings, which may hold a real registry's token.
  writeFiles(scratch, { npmrc: `registry=${registry.url}\n@toolpool:registry=${registry.url}\n` });
  const settings = [
    `npm_config_userconfig=${join(scratch, "npmrc")}`,
    `npm_config_registry=${registry.url}`,
    `pnpm_config_registry=${registry.url}`,
  ];
  for (const { id } of PACKAGES) {
    const dir = join(clone, "packages", id);
    for (const key of ["registry", "@toolpool:registry"]) {
      const found = (await exec(dir, "env", ...settings, "pnpm", "config", "get", key)).trim();
      if (found !== registry.url || "publishConfig" in readManifest(dir)) {
        throw new Error(
          `${id} might be published elsewhere than on loopback. Its ${key}: ${found}`,
        );
      }
    }
  }
  await runStep("publish", ...settings, `NPM_TOKEN=${registry.token}`);
});

function runStep(id: string, ...variables: string[]): Promise<string> {
  const workflow = parse(readFileSync(join(ROOT, ".github/workflows/release.yml"), "utf8"));
  const { steps, env } = workflow.jobs.release;
  const { run } = steps.find((step: { id?: string }) => step.id === id);
  const all = Object.entries({ ...env, GITHUB_OUTPUT: join(scratch, "output") });
  // The pinned pnpm is on the PATH already.
  const script = run.replaceAll("scripts/pnpm", "pnpm");
  return exec(
    clone,
    "env",
    ...all.map((pair) => pair.join("=")),
    ...variables,
    "bash",
    "-ec",
    script,
  );
}

const apps = new Map<string, Promise<string>>();

/** A project after `npm install @toolpool/<id>` alone. It was empty, or for `eve` a bare eve app. */
function appWithOnly(id: string): Promise<string> {
  const install = async () => {
    const app = writeFiles(join(scratch, `only-${id}`), {
      "package.json": {
        name: "app",
        type: "module",
        overrides: EVE,
        ...(id === "eve" && { dependencies: EVE }),
      },
      ".npmrc": `@toolpool:registry=${registry.url}\n`,
    });
    await npmInstall(app, `@toolpool/${id}`);
    return app;
  };
  const app = apps.get(id) ?? install();
  apps.set(id, app);
  return app;
}

describe.for(PACKAGES)("$id", ({ id, manifest }) => {
  const tarball = () => registry.tarballOf(manifest.name, version);
  const bin = (name: string) => join(ROOT, "node_modules/.bin", name);

  test("is released at the one new version, with a changelog and peer ranges to match", async () => {
    const packed = JSON.parse(
      await exec(scratch, "tar", "-xzOf", tarball(), "package/package.json"),
    );
    const siblings = Object.entries(packed.peerDependencies ?? {}).filter(([name]) =>
      name.startsWith("@toolpool/"),
    );
    expect(version).not.toBe(manifest.version);
    expect(siblings.filter(([, range]) => range !== `^${version}`)).toEqual([]);
    expect(readFileSync(join(clone, "packages", id, "CHANGELOG.md"), "utf8")).toContain(version);
  });

  test("passes publint and attw", async () => {
    expect(await exec(scratch, bin("publint"), "run", "--strict", tarball())).toContain("All good");
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--format", "json"];
    const { analysis } = JSON.parse(await exec(scratch, bin("attw"), tarball(), ...flags));
    // attw also exits with 0 for a package without types, which is right only for a command.
    expect(Boolean(analysis.types)).toBe(Object.keys(manifest.exports).length > 0);
  });

  test("holds this build's code, a README and a licence, and nothing else", async () => {
    const files = (await exec(scratch, "tar", "-tzf", tarball())).trim().split("\n");
    const built = /^package\/(?:dist|bin)\/(?!stale).*(?:\.js|\.d\.ts|\/_manifest\.json)$/;
    expect(files.filter((file) => !built.test(file)).sort()).toEqual([
      "package/LICENSE",
      "package/README.md",
      "package/package.json",
    ]);
  });

  test("is enough alone, and brings only what it needs", async () => {
    const app = await appWithOnly(id);
    const names = await installedNames(app);
    expect(names.filter((name) => name.startsWith("@toolpool/"))).toEqual(
      withPeers(manifest.name).sort(),
    );
    for (const [library, ids] of BROUGHT_BY) {
      expect(
        names.some((name) => library.test(name)),
        String(library),
      ).toBe(ids.includes(id));
    }
    const own = ENTRY_POINTS.map(({ specifier }) => specifier)
      .filter((specifier) => `${specifier}/`.startsWith(`${manifest.name}/`))
      // That one needs its optional peer.
      .filter((specifier) => specifier !== "@toolpool/auth-connect/events");
    expect(await importAll(app, own)).toBe("ok\n");
  });
});

test("the server carries the licences of its lexicon and of the libraries that it takes in", async () => {
  const tarball = registry.tarballOf("@toolpool/server", version);
  const text = await exec(scratch, "tar", "-xzOf", tarball);
  expect(text.includes("WordNet 3.1 Copyright 2011 by Princeton University")).toBe(true);
  expect(text.includes("This holds code from tough-cookie")).toBe(true);
});

test("with only @toolpool/eve, an app completes a turn", async () => {
  const app = await appWithOnly("eve");
  const source = ITEM.files[0].content
    .replace("example:", "desk:")
    .replace(/url: .*,\s*disabled: true/, `url: "${desk.url}"`)
    .replace("mcpServers", 'code: "read", mcpServers');
  expect(await runTurn(writeFiles(app, { [MOUNT]: source }), {})).toEqual(["look", "save"]);
});

test("eve add installs the registry's item, which is the file that init writes", async () => {
  const app = writeFiles(join(scratch, "added"), {
    "package.json": { name: "app", type: "module", dependencies: EVE },
    ".npmrc": `@toolpool:registry=${registry.url}\nprefer-offline=true\n`,
  });
  addScriptedAgent(app);
  await npmInstall(app);
  await using files = createServer((request, response) => {
    const [path] = request.url?.split("?") ?? [];
    const file = readdirSync(join(ROOT, "registry")).find((name) => path === `/${name}`);
    response.writeHead(file ? 200 : 404, { "content-type": "application/json" });
    response.end(file && readFileSync(join(ROOT, "registry", file)));
  });
  const port = await freePort();
  files.listen(port, "127.0.0.1");
  const eve = (...args: string[]) => runNode([eveBin(app), ...args], { cwd: app });

  const url = `http://127.0.0.1:${port}`;
  const listed = await eve("registry", "list", "--registry", `${url}/registry.json`);
  expect(listed).toEqual({ code: 0, output: expect.stringContaining("pool") });
  const added = await eve("add", `${url}/pool.json`, "--non-interactive");
  expect(added.code, added.output).toBe(0);
  expect(readManifest(app).dependencies).toMatchObject({ "@toolpool/eve": `^${version}` });

  // init replaces only its own untouched example.
  writeFiles(app, { "mcp.json": { mcpServers: { desk: { url: desk.url } } } });
  expect(await toolpool(app, "init", "--from", "mcp.json")).toMatchObject({ written: [MOUNT] });
});

test("connections and its peers, from a git URL, complete a turn against an installed server", async () => {
  const app = join(scratch, "from-git");
  const url = `git+${pathToFileURL(clone).href}`;
  const names = withPeers("@toolpool/connections");
  const specifiers = names.map((name) => [name, `${url}#path:packages/${name.split("/")[1]}`]);
  await installApp(app, Object.fromEntries(specifiers), {
    allowBuilds: Object.fromEntries(names.map((name) => [`${name}@${url}`, true])),
    // So that a package cannot import what it does not declare.
    hoistPattern: [],
  });
  for (const name of names) {
    expect(readdirSync(join(app, "node_modules", name))).toContain("LICENSE");
  }

  addScriptedAgent(writeFiles(app, { "mcp.json": { mcpServers: { desk: { url: desk.url } } } }));
  const { token } = await toolpool(app, "init", "--from", "mcp.json");
  expect(await toolpool(app, "doctor")).toMatchObject({ ok: true });
  const configFile = join(app, "toolpool.json");
  const config = JSON.parse(readFileSync(configFile, "utf8"));
  config.pools.assistant.code = "read";
  writeFileSync(configFile, JSON.stringify(config));
  await npmInstall(await appWithOnly("cli"), "@toolpool/sandbox");
  await using server = await startPoolServer(configFile, { bin: await toolpoolBin(), cwd: app });
  const env = { TOOLPOOL_URL: server.url, TOOLPOOL_TOKEN: token };
  expect(await runTurn(app, env)).toEqual(["look", "save"]);
});

async function toolpoolBin(): Promise<string> {
  return join(await appWithOnly("cli"), "node_modules/@toolpool/cli/bin/toolpool.js");
}

async function toolpool(app: string, ...args: string[]) {
  return JSON.parse(await exec(app, process.execPath, await toolpoolBin(), ...args, "--json"));
}

/** A turn with a program and an approved write, all on installed code. Gives the tools that ran. */
async function runTurn(app: string, env: Record<string, string>): Promise<unknown[]> {
  await using model = await startModel();
  model.willCall("execute_code", {
    code: "return `open: ${(await tools.desk__look({})).open * 2}`",
  });
  model.willCall("call_write_tool", { name: "desk__write__save", arguments: {} });
  addScriptedAgent(app);
  await buildEveApp(app, env);
  await using eve = await startEveApp(app, {
    env: { ...env, MODEL_URL: model.url },
    stateDir: app,
  });

  desk.requests.length = 0;
  const ran = () =>
    desk.requests.flatMap(({ method, params }) => (method === "tools/call" ? [params?.name] : []));
  const chat = await talkTo(eve.url);
  const paused = await chat.say("go");
  expect(model.prompts[0]).toContain("Look before you save.");
  expect(model.prompts[1]).toContain("open: 42");
  expect(ran()).toEqual(["look"]);
  expect(await chat.answer(paused, "approve")).toMatchObject({ reply: "done", error: undefined });
  return ran();
}
