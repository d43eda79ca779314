import { DatabaseSync } from "node:sqlite";
import { sha256, tempDir } from "@fixtures/harness";
import { fail, STDIO_SERVICE, tool } from "@fixtures/services";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  answerIn,
  codeOf,
  gated,
  hang,
  onMethod,
  post,
  principal,
  serve,
  service,
  TOKEN,
  tools,
  twoAgents,
} from "./setup.ts";

const agents = { ...twoAgents.agents, tester: { tokenSha256: [sha256(TOKEN)], users: true } };
const QUIET = { authorization: `Bearer ${twoAgents.token}` };

/** A pool that two agents share, of which the first speaks for people. */
async function shared(crm: object, limits = {}, pool = {}, more = {}) {
  const running = await serve(
    { crm },
    { agents: ["tester", "second"], ...pool },
    { agents, limits, ...more },
  );
  const send = (name: string, args = {}, headers = {}) =>
    post(running.url, "tools/call", { name, arguments: args }, headers);
  const call = async (...sent: Parameters<typeof send>) => (await answerIn(send(...sent))).result;
  return { ...running, call, send };
}

describe("a failure is charged to the narrowest thing", () => {
  test("one agent's failing calls stop neither another tool nor another agent", async () => {
    const intercept = onMethod("tools/call", ({ params }) =>
      params.arguments.bad ? fail(500) : undefined,
    );
    const crm = await service({ tools: tools(), intercept });
    const { call } = await shared({ url: crm.url }, { breakerPauseMs: 100_000 });
    for (let n = 0; n < 12; n++) await call("crm__write__update", { bad: true });
    expect(crm.count("tools/call")).toBe(5);
    expect(codeOf(await call("crm__find"))).toBe("no error");
    expect(codeOf(await call("crm__write__update", {}, QUIET))).toBe("no error");
  });

  test("a tool that ends its child on every call is paused, though the child comes back", async () => {
    const child = { command: process.execPath, args: [STDIO_SERVICE] };
    const limits = { breakerFailures: 2, breakerPauseMs: 100_000, catalogWaitMs: 60_000 };
    const { call } = await shared(child, limits);
    const codes = [];
    for (let n = 0; n < 3; n++) codes.push(codeOf(await call("crm__write__crash")));
    expect(codes).toEqual(["outcome_unknown", "outcome_unknown", "service_unavailable"]);
    expect(codeOf(await call("crm__pid"))).toBe("no error");
  });
});

describe("nobody holds every slot", () => {
  test.each([
    ["another agent", () => ({}), QUIET],
    ["another agent, against many people", (n: number) => principal(`p${n}`), QUIET],
    ["another person", () => principal("noisy"), principal("quiet")],
  ])("of a service: %s gets in", async (_name, noisy, quiet) => {
    const slow = gated("slow");
    const crm = await service({ tools: [slow.tool, ...tools()] });
    const { call, requests } = await shared({ url: crm.url, maxConcurrentCalls: 16 });
    const flood = Array.from({ length: 20 }, (_, n) => call("crm__slow", {}, noisy(n)));
    await expect.poll(() => [requests.length, slow.calls.length >= 14]).toEqual([20, true]);
    expect(codeOf(await call("crm__find", {}, quiet))).toBe("no error");
    slow.open();
    expect(new Set((await Promise.all(flood)).map(codeOf))).toEqual(new Set(["no error"]));
  });

  test("for programs", async () => {
    const slow = gated("slow");
    const crm = await service({ tools: [slow.tool] });
    const { call } = await shared({ url: crm.url }, { maxConcurrentPrograms: 2 }, { code: "read" });
    const holder = call("execute_code", { code: "await tools.crm__slow()" });
    await expect.poll(() => slow.calls.length).toBe(1);
    expect(codeOf(await call("execute_code", { code: "return 1" }))).toBe("sandbox_busy");
    expect(codeOf(await call("execute_code", { code: "return 1" }, QUIET))).toBe("no error");
    slow.open();
    await holder;
  });
});

describe("a reload", () => {
  test("takes an agent's access away at once, while an earlier one waits for a hung service", async () => {
    const crm = await service({ tools: tools() });
    const hung = await service({ tools: [], intercept: hang });
    const { server, config, call, send } = await shared({ url: crm.url });
    await call("crm__find");
    const moved = { ...config, mcpServers: { crm: { url: hung.url } } };
    void server.reload(moved);
    void server.reload({ ...moved, pools: { main: { ...config.pools.main, agents: ["second"] } } });
    expect((await send("crm__write__update")).status).toBe(404);
    expect(codeOf(await call("crm__write__update", {}, QUIET))).toBe("no error");
  });

  test("stops the writes of a program that is running", async () => {
    const slow = gated("slow");
    const crm = await service({ tools: [slow.tool, tool("update")] });
    const { server, config, call } = await shared({ url: crm.url }, {}, { code: "write" });
    const code = "await tools.crm__slow(); return tools.crm__write__update().catch((e) => e.code)";
    const program = call("execute_code", { code });
    await expect.poll(() => slow.calls.length).toBe(1);
    await server.reload({
      ...config,
      pools: { main: { ...config.pools.main, agents: ["second"] } },
    });
    slow.open();
    expect((await program).structuredContent.result).toBe("access_revoked");
    expect(crm.count("tools/call")).toBe(1);
  });

  test("of the limits leaves the calls in flight counted", async () => {
    const slow = gated("slow");
    const crm = await service({ tools: [slow.tool] });
    const limits = { maxConcurrentCalls: 1, maxQueuedCalls: 0 };
    const { server, config, call } = await shared({ url: crm.url }, limits);
    const first = call("crm__slow");
    await expect.poll(() => slow.calls.length).toBe(1);
    await server.reload({ ...config, limits: { ...limits, drainMs: 1 } });
    expect(codeOf(await call("crm__slow"))).toBe("service_busy");
    slow.open();
    expect(codeOf(await first)).toBe("no error");
  });
});

const sized = (name: string, readOnly: boolean) =>
  tool(name, {
    readOnly,
    input: { size: z.number() },
    run: ({ size }) => ({ text: "x".repeat(size) }),
  });

test("an agent that fills the result store loses its own results", async () => {
  const crm = await service({ tools: [sized("dump", true)] });
  const { call } = await shared({ url: crm.url }, { maxStoredBytes: 200_000 });
  const dump = async (as = {}) =>
    (await call("crm__dump", { size: 30_000 }, as)).structuredContent.resultId;
  const [quiet, noisy] = [await dump(QUIET), await dump()];
  for (let n = 0; n < 10; n++) await dump();
  expect(codeOf(await call("read_result", { id: quiet }, QUIET))).toBe("no error");
  expect(codeOf(await call("read_result", { id: noisy }))).toBe("result_not_found");
});

test("an agent that fills its share of write records is refused alone, and keeps its outcomes", async () => {
  const crm = await service({ tools: [sized("save", false)] });
  const { call } = await shared({ url: crm.url }, { maxWriteRecordBytes: 3000 });
  const save = async (_callId: string, as = {}) =>
    codeOf(await call("crm__write__save", { size: 300, _callId }, as));
  const codes = [];
  for (let n = 0; n < 6; n++) codes.push(await save(`k${n}`));
  expect([codes[0], codes[5]]).toEqual(["no error", "too_many_writes"]);
  expect([await save("k0"), await save("k9", QUIET)]).toEqual(["no error", "no error"]);
});

test("a client that never reads is refused once its replies fill its share", async () => {
  const crm = await service({ tools: [sized("dump", true)] });
  const { server } = await shared(
    { url: crm.url },
    { maxResultBytes: 1e7, maxBufferedBytes: 2 * 1024 ** 2 },
  );
  const ask = (token = TOKEN) =>
    server.fetch(
      new Request("http://localhost/agent/main", {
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
          params: { name: "crm__dump", arguments: { size: 600_000 } },
        }),
      }),
    );
  const unread = [await ask(), await ask()];
  await expect.poll(async () => (await ask()).status).toBe(429);
  expect(codeOf((await answerIn(ask(twoAgents.token))).result)).toBe("no error");
  expect((await answerIn(unread[0] as Response)).result.structuredContent.text).toHaveLength(
    600_000,
  );
  await unread[1]?.body?.cancel();
  expect((await ask()).status).toBe(200);
});

test("while state.sqlite is locked, reads go on and readiness says why", async () => {
  await using dir = await tempDir();
  const crm = await service({ tools: tools() });
  const { call, url } = await shared({ url: crm.url }, {}, {}, { stateDir: dir.path });
  await call("crm__find");
  using intruder = new DatabaseSync(`${dir.path}/state.sqlite`);
  intruder.exec("BEGIN EXCLUSIVE");
  const write = call("crm__write__update", { _callId: "k" }).then(codeOf);
  const read = call("crm__find", {}, QUIET).then(() => "the read");
  expect([await Promise.race([write, read]), await write]).toEqual([
    "the read",
    "store_unavailable",
  ]);
  expect(await (await fetch(`${url}/readyz`)).json()).toEqual({
    status: "degraded",
    reason: expect.stringMatching(/database is locked|does not answer/),
  });
});
