import { sha256 } from "@fixtures/harness";
import { fail, startEndpoint, tool } from "@fixtures/services";
import { expect, onTestFinished, test, vi } from "vitest";
import { gated, post, principal, serve, service, TOKEN, tools } from "../../../test/setup.ts";
import { createSqliteStore } from "../../store/sqlite-store.ts";
import { RecentCalls } from "./recent-calls.ts";

const OPERATOR = "marked-operator-token-77d1";
const operators = { tokenSha256: [sha256(OPERATOR)] };

const get = (url: string, token = OPERATOR, headers = {}) =>
  fetch(url, { headers: { authorization: `Bearer ${token}`, ...headers } });
const scrape = async (url: string) => (await (await get(`${url}/metrics`)).text()).split("\n");
const statusAt = async (url: string): Promise<any> => (await get(`${url}/status`)).json();

test.for(["metrics", "status"])("/%s is off without operators, and theirs alone", async (page) => {
  const { url, server, config } = await serve({ crm: { url: (await service({ tools: [] })).url } });
  const at = `${url}/${page}`;
  expect((await get(at)).status).toBe(404);
  await server.reload({ ...config, operators });
  const foreign = { origin: "https://elsewhere.example" };
  const answers = await Promise.all([
    fetch(at),
    get(at, TOKEN),
    get(at, OPERATOR, foreign),
    get(at),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 403, 200]);
  await server.drain();
  expect((await get(at)).status).toBe(200);
});

test("counts calls from the first one and across a reload, with no word of a caller's", async () => {
  const crm = await service({ tools: tools() });
  const agents = { tester: { tokenSha256: [sha256(TOKEN)], users: true } };
  const { url, server, config } = await serve({ crm: { url: crm.url } }, {}, { operators, agents });
  const call = async (name: string) =>
    (await post(url, "tools/call", { name, arguments: {} }, principal("marked-person"))).text();
  await call("crm__find");
  await server.reload(config);
  await call("crm__find");
  await call("marked-name");
  await get(`${url}/agent/marked-pool`, TOKEN);

  const lines = await scrape(url);
  expect(lines).toEqual(
    expect.arrayContaining([
      'toolpool_calls_total{pool="main",service="crm",outcome="ok"} 2',
      'toolpool_calls_total{pool="main",service="",outcome="unknown_tool"} 1',
      'toolpool_call_duration_seconds_count{pool="main",service="crm",outcome="ok"} 2',
      'toolpool_http_errors_total{status="404"} 1',
      'toolpool_service_up{service="crm"} 1',
      "toolpool_store_up 1",
    ]),
  );
  const status = await statusAt(url);
  expect(status.services.crm.recent).toMatchObject({ calls: 2, errors: 0 });
  expect(status.pools.main.recent).toMatchObject({ calls: 3, errorRate: 1 / 3 });
  expect(lines.join() + JSON.stringify(status)).not.toContain("marked");
});

test("shows a queue, a service that is down and why, stored results and lost lines", async () => {
  const slow = gated("slow");
  const large = tool("large", { readOnly: true, run: () => ({ text: "x".repeat(300_000) }) });
  const crm = await service({ tools: [slow.tool, large] });
  await using broken = await startEndpoint(() => fail(401));
  const logger = { info() {}, warn() {}, lostLines: () => 7 };
  const { url, connect } = await serve(
    { crm: { url: crm.url, maxConcurrentCalls: 1 }, 'b"d': { url: broken.url } },
    {},
    { operators, options: { logger } },
  );
  const client = await connect();
  await client.call("crm__large");
  await client.call("b_d__unlisted");
  const calls = [1, 2, 3].map(() => client.call("crm__slow"));
  await expect
    .poll(() => scrape(url), { timeout: 10_000 })
    .toEqual(
      expect.arrayContaining([
        'toolpool_calls_in_flight{service="crm"} 1',
        'toolpool_queue_depth{service="crm"} 2',
        String.raw`toolpool_service_state{service="b\"d",state="unavailable"} 1`,
        String.raw`toolpool_service_up{service="b\"d"} 0`,
        "toolpool_log_lines_lost_total 7",
      ]),
    );
  slow.open();
  await Promise.all(calls);
  const { status, services, store } = await statusAt(url);
  expect(status).toBe("degraded");
  expect(services['b"d']).toMatchObject({ cause: "unauthorized", reason: expect.any(String) });
  expect(services['b"d'].recent).toMatchObject({ calls: 1, errorRate: 1 });
  expect(store.resultBytes).toBeGreaterThan(300_000);
});

test.for([
  ["has no usage", undefined],
  ["cannot tell its usage", () => Promise.reject(new Error("down"))],
] as const)("a store that %s only loses its own figures", async ([, usage]) => {
  const store = { ...createSqliteStore(undefined, 1000), usage };
  const crm = { url: (await service({ tools: [] })).url };
  const { url } = await serve({ crm }, {}, { operators, options: { store } });
  const text = (await scrape(url)).join("\n");
  expect(text).toContain("toolpool_store_up 1");
  expect(text).not.toContain("toolpool_store_result_bytes");
});

test("recent calls are forgotten after five minutes", () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  onTestFinished(() => void vi.useRealTimers());
  const recent = new RecentCalls();
  const add = (outcome: string) => recent.add({ pool: "p", service: "s", outcome, durationMs: 1 });
  add("call_timeout");
  vi.advanceTimersByTime(290_000);
  add("cancelled");
  expect(recent.of("service", "s")).toMatchObject({ calls: 2, errors: 1 });
  vi.advanceTimersByTime(30_000);
  expect(recent.of("service", "s")).toMatchObject({ calls: 1, errors: 0 });
});

test("a recheck sees at once that a service has come back", async () => {
  let isDown = true;
  const crm = await service({ tools: tools(), intercept: () => (isDown ? fail(503) : undefined) });
  const { url } = await serve({ crm: { url: crm.url } }, {}, { operators });
  const down = { services: { crm: { state: "unavailable" } } };
  await expect.poll(() => statusAt(url), { timeout: 30_000 }).toMatchObject(down);
  isDown = false;
  const answer = await get(`${url}/status?recheckMs=20000`);
  expect(await answer.json()).toMatchObject({ status: "ready" });
});

test("an API that answers 503 is said to do so", async () => {
  await using api = await startEndpoint(() => fail(503));
  const openapi = { paths: { "/staff": { get: { operationId: "staff" } } } };
  const apis = { hr: { openapi, baseUrl: api.url } };
  const { url, connect } = await serve({}, { servers: ["hr"] }, { apis, operators });
  const client = await connect();
  await client.call("hr__staff");
  await client.call("hr__staff");
  const { reason } = (await statusAt(url)).services.hr;
  expect(reason).toBe("its last 2 calls failed, most recently with HTTP 503");
});

test("an HTTP API is down from a call that gets no answer until one that gets one", async () => {
  let isDead = true;
  await using api = await startEndpoint((request) => {
    if (isDead) request.drop();
    return Response.json({});
  });
  const openapi = { paths: { "/staff": { get: { operationId: "staff" } } } };
  const apis = { hr: { openapi, baseUrl: api.url } };
  const { url, connect } = await serve({}, { servers: ["hr"] }, { apis, operators });
  const client = await connect();
  await expect.poll(() => statusAt(url), { timeout: 30_000 }).toMatchObject({ status: "ready" });

  await client.call("hr__staff");
  expect(await statusAt(url)).toMatchObject({
    status: "degraded",
    services: {
      hr: { state: "unavailable", reason: expect.stringMatching(/^its last call failed/) },
    },
  });
  expect(await scrape(url)).toContain('toolpool_service_up{service="hr"} 0');
  isDead = false;
  await client.call("hr__staff");
  expect(await statusAt(url)).toMatchObject({ status: "ready" });
});
