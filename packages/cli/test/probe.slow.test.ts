import { sha256, startPoolServer } from "@fixtures/harness";
import { fail, startEndpoint, startService, tool } from "@fixtures/services";
import { expect, onTestFinished, test } from "vitest";
import { folder } from "./setup.ts";

const read = (name: string, description: string) => tool(name, { readOnly: true, description });
const TOOLS = [
  read("find_customer", "Look up a customer by name."),
  read("list_invoices", "List unpaid invoices."),
  tool("open_ticket", { description: "Open a support ticket." }),
];
const QUERIES = [
  { query: "unpaid invoices", expected: ["crm__list_invoices"], pool: "search" },
  { query: "open a ticket", expected: [{ server: "crm", name: "open_ticket" }], pool: "search" },
];
const lines = (rows: object[]) => rows.map((row) => JSON.stringify(row)).join("\r\n");
const agents = { app: { tokenSha256: [sha256("app-token")], users: true } };

async function serviceOf(tools: ReturnType<typeof tool>[]) {
  const running = await startService({ tools });
  onTestFinished(() => running.close());
  return running;
}

const withResult = ({ checks }: any, wanted: string) =>
  checks
    .filter(({ result }: any) => result === wanted)
    .map(({ pool, name, service }: any) => [pool, name, service].filter(Boolean).join(" "));

test("each seeded fault fails its own check, and no other", async () => {
  const crm = await serviceOf(TOOLS);
  await using broken = await startEndpoint(() => fail(401));
  const pool = (service: string, more = {}) => ({ servers: [service], agents: ["app"], ...more });
  const healthy = {
    mcpServers: Object.fromEntries(
      ["crm", "a", "b", "c", "d"].map((name) => [name, { url: crm.url }]),
    ),
    pools: {
      steady: pool("a", { surface: "native" }),
      down: { servers: ["a", "b"], agents: ["app"] },
      lost: pool("a"),
      write: pool("c"),
      read: pool("d"),
      tokens: pool("a"),
      search: pool("crm"),
      removed: pool("a"),
    },
    agents,
    limits: { requestsPerMinute: 1 },
  };
  const here = await folder({ "toolpool.json": healthy, "queries.jsonl": lines(QUERIES) });
  const probe = (...flags: string[]) =>
    here.json(["probe", "--queries", "queries.jsonl", ...flags]);
  expect((await probe("--output", "first")).code).toBe(0);
  const guard = () => probe("--baseline", "first/baseline.json", "--tolerance", "20%");
  expect(await guard()).toMatchObject({ code: 0, verdict: expect.stringMatching(/^Passed/) });
  expect(await here.read("toolpool-probe/baseline.json")).toBe(
    await here.read("first/baseline.json"),
  );

  const reworded = await serviceOf([
    read("find_customer", "Look up a customer by name."),
    read("list_invoices", "List bills."),
    read("unpaid_invoices", "List unpaid invoices."),
    ...TOOLS.slice(2),
  ]);
  await here.write({
    "toolpool.json": {
      ...healthy,
      mcpServers: {
        ...healthy.mcpServers,
        crm: { url: reworded.url },
        b: { url: broken.url },
        c: { url: crm.url, writes: ["find_customer"] },
        d: { url: crm.url, reads: ["open_ticket"] },
      },
      pools: {
        ...healthy.pools,
        lost: pool("a", { tools: { block: ["a__find_customer"] } }),
        tokens: pool("a", { instructions: "Always think twice. ".repeat(50) }),
        removed: undefined,
      },
    },
  });
  const report = await guard();
  expect([report.code, withResult(report, "failed")]).toEqual([
    4,
    [
      "down service b",
      "down tools",
      "lost tools",
      "write classes",
      "read classes",
      "tokens tokens",
      "search recall",
      "removed pool",
    ],
  ]);
  const summary = await here.read("toolpool-probe/report.md");
  expect(summary).toContain(String.raw`A read has become a write: c\_\_find\_customer.`);
  expect(summary).toContain("Recall@1 fell from 100% to 50%");
  expect(crm.count("tools/call") + reworded.count("tools/call")).toBe(0);
}, 180_000);

test("a live meta pool is read past its first page, and fails once it is dead", async () => {
  const many = Array.from({ length: 230 }, (_, n) => read(`get_${n}`, "Get a thing."));
  const crm = await serviceOf([...TOOLS, ...many]);
  const config = {
    mcpServers: { crm: { url: crm.url } },
    pools: {
      main: { servers: ["crm"], agents: ["app"] },
      dead: { servers: ["crm"], agents: ["app"], tools: { block: ["crm__*"] } },
    },
    agents,
  };
  const miss = { query: "<img src=x> | zzzz", expected: "crm__find_customer" };
  const typo = { query: "a ticket", expected: ["crm__open_tikket"] };
  const here = await folder({ "server.json": config, "q.jsonl": lines([miss, typo]) });
  await using server = await startPoolServer(`${here.path}/server.json`);
  const probe = (pool: string, ...flags: string[]) =>
    here.json(["probe", "--url", server.url, "--pool", pool, ...flags], {
      TOOLPOOL_TOKEN: "app-token",
    });

  const report = await probe("main", "--queries", "q.jsonl");
  expect(report.pools[0].tools).toHaveLength(233);
  expect(report.misses.map(({ query }: any) => query)).toEqual([miss.query, typo.query]);
  expect(withResult(report, "failed")).toEqual(["* recall"]);
  expect(await here.read("toolpool-probe/report.md")).not.toContain("<img");
  expect(await probe("dead")).toMatchObject({
    code: 4,
    checks: [{ result: "failed", detail: "It offers no tool." }, { result: "passed" }],
  });
  await crm.close();
  await expect
    .poll(async () => withResult(await probe("main"), "failed"), { timeout: 30_000 })
    .toEqual(["main service crm"]);
  expect(crm.count("tools/call")).toBe(0);
}, 180_000);

test("a service that needs a sign-in is not checked, and the run is not said to pass", async () => {
  const crm = await serviceOf(TOOLS);
  const here = await folder({
    "toolpool.json": {
      mcpServers: {
        crm: { url: crm.url },
        mine: { url: crm.url, signIn: { per: "user" } },
        ours: { url: crm.url, signIn: { per: "pool" } },
      },
      pools: { main: { servers: ["crm", "mine", "ours"], agents: ["app"] } },
      agents,
      publicUrl: "http://127.0.0.1",
      encryptionKey: Buffer.alloc(32, 7).toString("base64"),
    },
    "q.jsonl": lines([{ query: "my tickets", expected: ["mine__open_ticket"] }]),
  });
  const report = await here.json(["probe", "--queries", "q.jsonl"]);
  expect([report.code, withResult(report, "not_checked")]).toEqual([
    0,
    ["main service mine", "main service ours", "* recall"],
  ]);
  expect(report.verdict).not.toMatch(/passed/i);
}, 180_000);

const configOf = (services: object, servers: string[]) => ({
  ...services,
  pools: { main: { servers, agents: ["app"] } },
  agents,
});

test("an HTTP API is not said to answer because its document could be read", async () => {
  await using api = await startEndpoint(() => fail(503));
  const openapi = { paths: { "/staff": { get: { operationId: "staff" } } } };
  const here = await folder({
    "toolpool.json": configOf({ apis: { hr: { openapi, baseUrl: api.url } } }, ["hr"]),
  });
  expect(withResult(await here.json(["probe"]), "not_checked")).toEqual(["main service hr"]);
  expect((await here.toolpool(["doctor"])).output).toContain("The API was not called");
  await using server = await startPoolServer(`${here.path}/toolpool.json`);
  const live = await here.json(["probe", "--url", server.url, "--pool", "main"], {
    TOOLPOOL_TOKEN: "app-token",
  });
  expect(withResult(live, "not_checked")).toEqual(["main service hr"]);
  expect(api.requests).toEqual([]);
}, 180_000);

test("a misspelt tool fails its query even when the query names a pool", async () => {
  const crm = await serviceOf(TOOLS);
  const here = await folder({
    "toolpool.json": configOf({ mcpServers: { crm: { url: crm.url } } }, ["crm"]),
    "q.jsonl": lines([{ query: "a ticket", expected: "crm__open_tikket", pool: "main" }]),
  });
  const report = await here.json(["probe", "--queries", "q.jsonl"]);
  expect([report.code, withResult(report, "failed")]).toEqual([4, ["* recall"]]);
}, 180_000);

test("what a failed program printed stays out of the report", async () => {
  const args = ["-e", "console.error(process.argv[1]); process.exit(1)", "${LOGIN}"];
  const here = await folder({
    "toolpool.json": configOf({ mcpServers: { db: { command: "node", args } } }, ["db"]),
  });
  const report = await here.json(["probe"], { LOGIN: "marked-password" });
  expect(withResult(report, "failed")).toContain("main service db");
  expect(JSON.stringify(report)).not.toContain("marked-password");
}, 180_000);

test("tools that the baseline cannot vouch for are named: new ones, and those behind a sign-in", async () => {
  const { url } = await serviceOf(TOOLS);
  const here = await folder({
    "toolpool.json": configOf({ mcpServers: { crm: { url } } }, ["crm"]),
  });
  await here.json(["probe", "--output", "first"]);
  await here.write({
    "toolpool.json": {
      ...configOf({ mcpServers: { crm: { url, signIn: { per: "user" } }, more: { url } } }, [
        "crm",
        "more",
      ]),
      publicUrl: "http://127.0.0.1",
      encryptionKey: Buffer.alloc(32, 7).toString("base64"),
    },
  });
  const { checks } = await here.json(["probe", "--baseline", "first/baseline.json"]);
  expect(checks.find(({ name }: any) => name === "tools")).toMatchObject({
    result: "not_checked",
    detail: expect.stringMatching(/hides 3 tools.*guard 3 new tools/),
  });
}, 180_000);

test("a pool that is slow to answer is not taken for a server that is off", async () => {
  await using slow = await startService({
    tools: TOOLS,
    intercept: ({ method }) => (method === "tools/list" ? new Promise(() => {}) : undefined),
  });
  const { output } = await (await folder()).toolpool([
    "probe",
    "--url",
    slow.url,
    "--timeout",
    "2",
  ]);
  expect(output).toMatch(/in time.*raise --timeout/i);
}, 180_000);
