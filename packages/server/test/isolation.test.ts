import { fail, tool } from "@fixtures/services";
import { describe, expect, test, vi } from "vitest";
import {
  codeOf,
  gated,
  onMethod,
  poolOver,
  post,
  serve,
  service,
  TOKEN,
  tools,
  twoAgents,
} from "./setup.ts";

describe("Origin and Host", () => {
  async function statusOf(headers: object, settings: object) {
    const { server } = await serve(
      { crm: { url: (await service({ tools: [] })).url } },
      {},
      settings,
    );
    const sent = { authorization: `Bearer ${TOKEN}`, ...headers };
    return (await server.fetch(new Request("http://localhost/agent/main", { headers: sent })))
      .status;
  }
  const local = { options: { boundToLoopback: true } };
  // 405 is the answer to a GET that got past the checks.
  test.each<[object, object, number]>([
    [{ origin: "https://evil.example" }, {}, 403],
    [{ origin: "null" }, {}, 403],
    [{ origin: "http://localhost.evil.example" }, {}, 403],
    [{ origin: "http://localhost:6274" }, {}, 405],
    [{ origin: "https://app.example" }, { allowedOrigins: ["https://APP.example/"] }, 405],
    [{ origin: "http://app.example" }, { allowedOrigins: ["https://app.example"] }, 403],
    [{ host: "evil.example:8787" }, local, 403],
    [{ host: "127.0.0.1.evil.example" }, local, 403],
    [{ host: "[::1]:8787" }, local, 405],
    [{ host: "Pools.example:443" }, { ...local, allowedHosts: ["pools.example"] }, 405],
    [{ host: "other.example" }, { allowedHosts: ["pools.example"] }, 403],
    [{ host: "pools.example" }, {}, 405],
  ])("%j under %j gets %d", async (headers, settings, status) => {
    expect(await statusOf(headers, settings)).toBe(status);
  });
});

test("an agent over its rate gets 429 until the minute ends, and others do not", async () => {
  const crm = await service({ tools: tools() });
  const agents = {
    ...twoAgents.agents,
    second: { ...twoAgents.agents.second, requestsPerMinute: 100 },
  };
  const { url } = await serve(
    { crm: { url: crm.url } },
    { agents: ["tester", "second"] },
    { agents, limits: { requestsPerMinute: 3 } },
  );
  const call = (headers = {}) => post(url, "tools/call", { name: "crm__find" }, headers);
  const responses = await Promise.all(Array.from({ length: 5 }, () => call()));
  expect(responses.map(({ status }) => status).sort((a, b) => a - b)).toEqual([
    200, 200, 200, 429, 429,
  ]);
  expect(crm.count("tools/call")).toBe(3);
  const wait = Number((await call()).headers.get("retry-after"));
  expect(wait > 0 && wait <= 60).toBe(true);
  for (let i = 0; i < 5; i++) {
    expect((await call({ authorization: `Bearer ${twoAgents.token}` })).status).toBe(200);
  }

  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + wait * 1000);
  expect((await call()).status).toBe(200);
});

describe("a service's concurrency", () => {
  test("is bounded; waiting agents take turns, and other services are not held up", async () => {
    const slow = gated("slow");
    const [busy, idle] = [await service({ tools: [slow.tool] }), await service({ tools: tools() })];
    const pool = await serve(
      { busy: { url: busy.url, maxConcurrentCalls: 1 }, idle: { url: idle.url } },
      { agents: ["tester", "second"] },
      { agents: twoAgents.agents, limits: { maxQueuedCalls: 3 } },
    );
    const [noisy, quiet] = [await pool.connect(), await pool.connect({ token: twoAgents.token })];
    const flood = Array.from({ length: 5 }, () => noisy.call("busy__slow", { who: "noisy" }));
    expect(codeOf(await Promise.race(flood))).toBe("service_busy");
    const single = quiet.call("busy__slow", { who: "quiet" });
    await expect
      .poll(() => pool.requests.filter(({ method }) => method === "tools/call").length)
      .toBe(6);
    expect(codeOf(await noisy.call("idle__find"))).toBe("no error");
    await expect.poll(() => slow.calls.length).toBe(1);

    slow.open();
    await Promise.all([single, ...flood]);
    expect(slow.calls.map(({ who }) => who)).toEqual(["noisy", "noisy", "quiet", "noisy", "noisy"]);
  });

  test("refuses a call that has waited too long, without sending it", async () => {
    const slow = gated("slow", false);
    const { client } = await poolOver(
      { tools: [slow.tool] },
      {},
      { maxConcurrentCalls: 1, queueWaitMs: 20 },
    );
    const first = client.call("crm__write__slow");
    await expect.poll(() => slow.calls.length).toBe(1);
    expect(codeOf(await client.call("crm__write__slow"))).toBe("service_busy");
    slow.open();
    await first;
    expect(codeOf(await client.call("crm__write__slow"))).toBe("no error");
    expect(slow.calls).toHaveLength(2);
  });
});

describe("the circuit breaker", () => {
  test("stops calls to a sick service, tries one after each pause, and closes on success", async () => {
    let isSick = true;
    const intercept = onMethod("tools/call", () => (isSick ? fail(503) : undefined));
    const { client, crm, log } = await poolOver(
      { intercept },
      {},
      { breakerFailures: 3, breakerPauseMs: 100_000 },
    );
    const write = async () => codeOf(await client.call("crm__write__update"));
    const five = async () => [
      await write(),
      await write(),
      await write(),
      await write(),
      await write(),
    ];
    const [unknown, refused] = ["outcome_unknown", "service_unavailable"];
    expect(await five()).toEqual([unknown, unknown, unknown, refused, refused]);
    expect(log.filter(({ message }) => message.includes("fails every call"))).toHaveLength(1);

    const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now() + 100_001);
    expect(await five()).toEqual([unknown, refused, refused, refused, refused]);
    expect(crm.count("tools/call")).toBe(4);
    isSick = false;
    clock.mockReturnValue(performance.now() + 100_001);
    expect(new Set(await five())).toEqual(new Set(["no error"]));
  });

  test("does not count a tool's own errors", async () => {
    const run = () => Promise.reject(new Error("no such customer"));
    const { client, crm } = await poolOver({ tools: [tool("find", { readOnly: true, run })] });
    for (let i = 0; i < 10; i++) await client.call("crm__find");
    expect(crm.count("tools/call")).toBe(10);
  });
});
