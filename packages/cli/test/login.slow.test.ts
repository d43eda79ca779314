import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { startPoolServer, toolpoolBin } from "@fixtures/harness";
import {
  browse,
  CLIENT_SECRET,
  HOSTED_PROVIDERS,
  startMockProvider,
  startOAuthService,
  startSdkProvider,
} from "@fixtures/identity-provider";
import { expect, onTestFinished, test } from "vitest";
import { folder, names } from "./setup.ts";

/** A folder that `init` has set up, with one service that wants OAuth. */
async function setUp(signIn?: object) {
  const provider = await startSdkProvider();
  const notes = await startOAuthService(provider);
  onTestFinished(async () => {
    await Promise.all([notes.close(), provider[Symbol.asyncDispose]()]);
  });
  const here = await folder({ "mcp.json": { mcpServers: { notes: { url: notes.mcpUrl } } } });
  const { token } = await here.json(["init", "--from", "mcp.json"]);
  const config = JSON.parse(await here.read("toolpool.json"));
  config.mcpServers.notes.signIn = signIn;
  await here.write({ "toolpool.json": config });

  async function login(...flags: string[]) {
    const child = spawn(process.execPath, [toolpoolBin, "login", "notes", ...flags], {
      cwd: here.path,
    });
    onTestFinished(() => void child.kill());
    let output = "";
    for (const stream of [child.stdout, child.stderr])
      stream.on("data", (chunk) => (output += chunk));
    const ended = once(child, "close").then(([code]) => ({ code, output }));
    await expect.poll(() => output).toContain("Paste");
    return { link: /http\S+/.exec(output)?.[0] ?? "", stdin: child.stdin, ended };
  }
  return { provider, notes, here, token, login };
}

test("login and logout take effect in a running server", async () => {
  const { provider, here, token, login } = await setUp({ per: "pool" });
  await using server = await startPoolServer(join(here.path, "toolpool.json"), {
    flags: ["--state", join(here.path, ".toolpool")],
  });
  const call = async () => {
    const response = await fetch(`${server.url}/agent/assistant`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${token}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name: "call_tool", arguments: { name: "notes__whoami" } },
      }),
    });
    return response.text();
  };
  expect(await call()).toContain("toolpool login notes");

  const { link, stdin, ended } = await login();
  stdin.end();
  const callback = await browse(link, { account: "team-account" });
  expect((await fetch(`${callback.origin}/favicon.ico`)).status).toBe(404);
  expect(await (await fetch(callback)).text()).toContain("You are signed in");
  expect(await ended).toMatchObject({ code: 0 });
  expect(await call()).toContain("team-account");

  expect(await here.json(["logout", "notes"])).toMatchObject({
    code: 0,
    wasSignedIn: true,
    revoked: true,
  });
  expect(await provider.accountOf(provider.secrets[1] ?? "")).toBeUndefined();
  expect(await call()).toContain("toolpool login notes");
});

test("with no browser and no server, login takes the pasted address, and other commands use it", async () => {
  const { provider, here, login } = await setUp({ per: "pool" });
  expect((await here.toolpool(["doctor"])).output).toContain("toolpool.js login notes");

  const refused = await login();
  refused.stdin.write(`${(await browse(refused.link)).href}\n`);
  expect(await refused.ended).toMatchObject({
    code: 3,
    output: expect.stringContaining("refused"),
  });

  const { link, stdin, ended } = await login();
  stdin.write(`${link}\n "${(await browse(link, { account: "team" })).href}" \r\n`);
  const { code, output } = await ended;
  expect({ code, output }).toMatchObject({
    code: 0,
    output: expect.stringContaining("That is not where"),
  });
  expect(provider.secrets.filter((secret) => output.includes(secret))).toEqual([]);

  expect(await here.json(["doctor"])).toMatchObject({ ok: true });
  expect(names(await here.json(["tools", "--all"]))).toContain("notes__whoami");
  expect(await here.json(["lock"])).toMatchObject({ code: 0, tools: 3 });
});

test("a service that each person signs in to is locked with a grant that serves no call", async () => {
  const { here, login } = await setUp({ per: "user" });
  expect((await here.toolpool(["lock"])).output).toContain("toolpool.js login notes --for-lock");
  const { link, ended } = await login("--for-lock");
  await fetch(await browse(link, { account: "operator" }));
  await ended;
  expect(await here.json(["lock"])).toMatchObject({ code: 0, tools: 3 });
  await here.write({
    "toolpool.json": (await here.read("toolpool.json")).replace('"per":"user"', '"per":"pool"'),
  });
  expect(await here.json(["doctor"])).toMatchObject({
    fix: expect.stringMatching(/^notes: Run: .*toolpool.js login notes$/),
  });
});

test("doctor and login give the line that a service which wants OAuth lacks", async () => {
  const { here } = await setUp();
  expect((await here.toolpool(["doctor"])).output).toContain('"signIn": { "per": "user" }');
  expect(await here.toolpool(["login", "notes"])).toMatchObject({
    code: 1,
    output: expect.stringContaining('"signIn": { "per": "pool" }'),
  });
});

test("from another folder, the state is the one that a server has used, and is never guessed", async () => {
  const { here, login } = await setUp({ per: "pool" });
  const elsewhere = await folder({});
  const config = ["--config", join(here.path, "toolpool.json")];
  expect(await elsewhere.toolpool(["login", "notes", ...config])).toMatchObject({
    code: 1,
    output: expect.stringContaining("Give --state"),
  });
  const { link, ended } = await login();
  await fetch(await browse(link, { account: "team" }));
  await ended;
  expect(await elsewhere.json(["logout", "notes", ...config])).toMatchObject({ wasSignedIn: true });
});

test("doctor walks each sign-in, and names the setting that is missing or wrong", async () => {
  const { here } = await setUp();
  await using okta = await startMockProvider(HOSTED_PROVIDERS.Okta);
  await using entra = await startMockProvider(HOSTED_PROVIDERS["Microsoft Entra"]);
  await using notes = await startOAuthService(okta);
  const ours = { clientId: "ours", clientSecret: CLIENT_SECRET };
  const cases = {
    good: [ours, "ok", /^$/],
    client: [{}, "fail", /give its "clientId"/],
    shared: [{ per: "pool" }, "fail", /give its "clientId"/],
    secret: [{ ...ours, clientSecret: "wrong" }, "fail", /"clientSecret"/],
    resource: [{ ...ours, issuer: entra.issuer }, "fail", /Set "resource"/],
  } as const;
  const config = JSON.parse(await here.read("toolpool.json"));
  for (const [name, [signIn]] of Object.entries(cases)) {
    config.mcpServers[name] = { url: notes.mcpUrl, signIn: { per: "user", ...signIn } };
  }
  delete config.mcpServers.notes;
  config.pools.assistant.servers = Object.keys(cases);
  for (const agent of Object.values<any>(config.agents)) agent.users = true;
  await here.write({ "toolpool.json": config });
  const { checks } = await here.json(["doctor"]);
  for (const [name, [, status, fix]] of Object.entries(cases)) {
    const check = checks.find((one: any) => one.name === name);
    expect([check.status, check.fix ?? ""], name).toEqual([status, expect.stringMatching(fix)]);
  }
});
