// `status`, `doctor` and `probe` on the same server, or on its config, in each state that it can be in.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { NO_REDIS, REDIS_URL, sha256, startPoolServer, startRedis } from "@fixtures/harness";
import { startOAuthService, startSdkProvider } from "@fixtures/identity-provider";
import { fail, type ServiceSpec, startEndpoint, startService, tool } from "@fixtures/services";
import { expect, onTestFinished, test } from "vitest";
import { callAt } from "./running.ts";
import { folder } from "./setup.ts";

const FIND = tool("find", { readOnly: true });
const WORDS: Record<string, string> = {
  ok: "up",
  warn: "up",
  passed: "up",
  fail: "down",
  failed: "down",
  DOWN: "down",
  starting: "down",
  skip: "unknown",
  not_checked: "unknown",
  per_user: "unknown",
  "not called yet": "unknown",
};

async function service(spec: Partial<ServiceSpec> = {}) {
  const started = await startService({ tools: [FIND], ...spec });
  onTestFinished(() => started.close());
  return started;
}

/** A config with one pool of all these services, and what each command makes of them. */
async function deploy(settings: { mcpServers: object; apis?: object } & Record<string, unknown>) {
  const servers = Object.keys({ ...settings.mcpServers, ...settings.apis });
  const here = await folder({
    "toolpool.json": {
      encryptionKey: sha256("any 32 bytes"),
      pools: { main: { servers, agents: ["app"] } },
      agents: { app: { tokenSha256: [sha256("app-token")], users: true } },
      operators: { tokenSha256: [sha256("operator-token")] },
      ...settings,
    },
  });
  async function judge(command: "doctor" | "probe", flags: string[], env = {}) {
    const { code, checks } = await here.json([command, ...flags], env);
    const verdicts = checks.flatMap((check: any) => {
      const kind = check.step ?? check.name;
      const name = kind === "service" ? (check.service ?? check.name) : kind;
      return ["service", "store"].includes(kind)
        ? [[name, WORDS[check.status ?? check.result]]]
        : [];
    });
    return { verdicts: { code, ...Object.fromEntries(verdicts) }, text: JSON.stringify(checks) };
  }
  const both = (flags: string[], env?: object) =>
    Promise.all([judge("doctor", flags, env), judge("probe", flags, env)]);

  async function serve() {
    const server = await startPoolServer(join(here.path, "toolpool.json"));
    onTestFinished(async () => {
      await server.stop("SIGKILL");
    });
    const env = {
      TOOLPOOL_URL: server.url,
      TOOLPOOL_TOKEN: "app-token",
      TOOLPOOL_OPERATOR_TOKEN: "operator-token",
    };
    async function status() {
      const { code, stdout } = await here.toolpool(["status"], env);
      const rows = stdout.matchAll(/^service +(\w+) +([\w ]+)/gm);
      const verdicts = Object.fromEntries(
        rows.map(([, name, word = ""]) => [name, WORDS[word] ?? word]),
      );
      const store = /^store +up/m.test(stdout) ? {} : { store: "down" };
      return { verdicts: { code, ...verdicts, ...store }, text: stdout };
    }
    return {
      call: (name: string) => callAt(server.url, "call_tool", { name }),
      // `status` goes first, so that it learns nothing from the others' looks.
      all: async () => [await status(), ...(await both(["--pool", "main"], env))],
    };
  }
  return { here, serve, onConfig: (...flags: string[]) => both(flags) };
}

function expectAll(answers: { verdicts: object }[], expected: object): void {
  expect(answers.map(({ verdicts }) => verdicts)).toEqual(answers.map(() => expected));
}

test("a service that is down, is still starting, or has gone without notice", async () => {
  let hasGone = false;
  const leaving = await service({ sdk: "v1", intercept: () => (hasGone ? fail(503) : undefined) });
  const { serve, onConfig } = await deploy({
    mcpServers: {
      fine: { url: (await service()).url },
      absent: { command: "./no-such-program" },
      slow: { url: (await service({ intercept: () => new Promise(() => {}) })).url },
      leaving: { url: leaving.url },
    },
    limits: { catalogWaitMs: 200 },
  });
  const server = await serve();
  await expect.poll(() => server.call("leaving__find")).not.toHaveProperty("isError");
  hasGone = true;
  // A listing is taken as fresh for one second.
  await sleep(1000);

  const expected = { code: 4, fine: "up", absent: "down", slow: "down", leaving: "down" };
  const live = await server.all();
  expectAll(live, expected);
  for (const { text } of live) expect(text).toContain("starting");
  expectAll(await onConfig("--timeout", "3"), expected);
});

test("calls that get no answer, from an API or until a breaker opens, and then one that does", async () => {
  let isFailing = true;
  await using api = await startEndpoint(() => (isFailing ? fail(503) : Response.json({})));
  const crm = await service({
    intercept: ({ method }) => (isFailing && method === "tools/call" ? fail(502) : undefined),
  });
  const openapi = { paths: { "/staff": { get: { operationId: "find" } } } };
  const { serve, onConfig } = await deploy({
    mcpServers: { crm: { url: crm.url } },
    apis: { hr: { openapi, baseUrl: api.url } },
    limits: { breakerFailures: 2, breakerPauseMs: 100 },
  });
  const server = await serve();
  // No command calls a tool, so none can know yet.
  expectAll([...(await server.all()), ...(await onConfig())], {
    code: 0,
    crm: "up",
    hr: "unknown",
  });
  expect([api.requests.length, crm.count("tools/call")]).toEqual([0, 0]);

  for (const name of ["hr__find", "crm__find", "crm__find"]) await server.call(name);
  expectAll(await server.all(), { code: 4, crm: "down", hr: "down" });

  isFailing = false;
  for (const name of ["hr__find", "crm__find"]) await server.call(name);
  expectAll(await server.all(), { code: 0, crm: "up", hr: "up" });
});

test("a sign-in: each person's is unknown, and a missing shared one is a failure", async () => {
  await using provider = await startSdkProvider();
  await using notes = await startOAuthService(provider);
  const signIn = (per: string) => ({ url: notes.mcpUrl, signIn: { per } });
  const { serve, onConfig } = await deploy({
    mcpServers: {
      fine: { url: (await service()).url },
      mine: signIn("user"),
      ours: signIn("pool"),
    },
  });
  const live = await (await serve()).all();
  expectAll(live, { code: 4, fine: "up", mine: "unknown", ours: "down" });
  for (const { text } of live) expect(text).toMatch(/toolpool(.js)? login/);

  // `doctor` walks the personal sign-in up to the provider. The probe runs in CI, which has no grant.
  expect((await onConfig()).map(({ verdicts }) => verdicts)).toEqual([
    { code: 4, fine: "up", mine: "up", ours: "down" },
    { code: 0, fine: "up", mine: "unknown", ours: "unknown" },
  ]);
});

test("a tool that the lock withholds is named, and fails nothing", async () => {
  const tools = [FIND];
  const { here, serve, onConfig } = await deploy({
    mcpServers: { crm: { url: (await service({ tools })).url } },
  });
  await here.json(["lock"]);
  tools.push(tool("wipe"));
  const answers = [...(await (await serve()).all()), ...(await onConfig())];
  expectAll(answers, { code: 0, crm: "up" });
  for (const { text } of answers)
    expect(text).toMatch(/lock is withheld|lock withholds 1|1 withheld by the lock/);
});

test("a store that is down fails a server, and not a config that may run elsewhere", async ({
  skip,
}) => {
  skip(!REDIS_URL, NO_REDIS);
  await using redis = await startRedis();
  const { serve, onConfig } = await deploy({
    mcpServers: { crm: { url: (await service()).url } },
    store: { redis: redis.url },
  });
  const server = await serve();
  await redis[Symbol.asyncDispose]();
  expectAll(await server.all(), { code: 4, crm: "up", store: "down" });
  const [doctor, probe] = await onConfig();
  expect([doctor.verdicts.code, probe.verdicts.code]).toEqual([0, 0]);
  expect(doctor.text).toContain("Redis could not be checked");
});
