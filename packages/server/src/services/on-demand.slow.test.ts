import { join } from "node:path";
import { ROOT, tempDir } from "@fixtures/harness";
import { tool } from "@fixtures/services";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  agents,
  answerIn,
  codeOf,
  isRunning,
  post,
  principal,
  serve,
  service,
  tools,
} from "../../test/setup.ts";
import { createLock } from "../index.ts";

const STDIO = {
  command: process.execPath,
  args: [join(ROOT, "fixtures/services/src/stdio-service.ts")],
};
const calls = ({ requests }: any) => requests.filter(({ method }: any) => method === "tools/call");

/** Moves the wall clock as a freeze does, with no timer run meanwhile. */
function freeze(ms: number) {
  const now = Date.now;
  const clock = vi.spyOn(Date, "now").mockImplementation(() => now() + ms);
  onTestFinished(() => clock.mockRestore());
}

/** One process has listed "crm" and ended. `restart` starts the next on its state. */
async function afterOneRun(spec: any = {}, rest: any = {}) {
  const state = await tempDir();
  onTestFinished(() => state.remove());
  const listed = { tools: tools(), instructions: "Find first.", ...spec };
  const crm = await service(listed);
  const restart = async (entry = {}, options = {}) => {
    const pool = await serve(
      { crm: { url: crm.url, ...entry } },
      {},
      {
        stateDir: state.path,
        options: { onDemand: true, ...options },
        ...rest,
      },
    );
    return { ...pool, client: await pool.connect() };
  };
  const first = await restart();
  await first.client.tools();
  await first.server.close();
  crm.requests.length = 0;
  return { crm, listed, restart, config: first.config };
}

test("a stdio service starts on first use, stops when idle, and starts again for a call", async () => {
  const { server, url, connect } = await serve(
    { local: { ...STDIO, idleMs: 300 } },
    {},
    { limits: { catalogWaitMs: 30_000 } },
  );
  expect(await (await fetch(`${url}/readyz`)).json()).toEqual({ status: "ready" });
  expect(server.status().services.local).toMatchObject({ state: "idle", output: [] });

  const client = await connect();
  const first = (await client.call("local__pid")).structuredContent.pid;
  await expect.poll(() => isRunning(first), { timeout: 10_000 }).toBe(false);
  expect(await client.names()).toContain("local__pid");
  expect(server.status().services.local).toMatchObject({ state: "idle", tools: 3 });
  expect((await client.call("local__pid")).structuredContent.pid).toBeGreaterThan(0);
}, 60_000);

test("a call in flight keeps its service from stopping", async () => {
  const run = () => new Promise<object>((resolve) => setTimeout(resolve, 300, { done: true }));
  const crm = await service({ tools: [tool("slow", { readOnly: true, run })] });
  const client = await (await serve({ crm: { url: crm.url, idleMs: 50 } })).connect();
  expect((await client.call("crm__slow")).structuredContent).toEqual({ done: true });
});

describe("a saved catalog", () => {
  test("answers a cold start with no request to the service", async () => {
    const { crm, restart } = await afterOneRun();
    const { client } = await restart();
    expect(await client.names()).toEqual(["crm__find", "crm__write__update"]);
    expect(client.getInstructions()).toContain("Find first.");
    expect(crm.requests).toEqual([]);
    expect(codeOf(await client.call("crm__find"))).toBe("no error");
  });

  test("never lets a tool that has become a write run as a read, and is then replaced", async () => {
    const { crm, listed, restart } = await afterOneRun();
    listed.tools = [tool("find")];
    const { client, server } = await restart();
    expect(await client.names()).toContain("crm__find");
    expect(codeOf(await client.call("crm__find"))).toBe("tool_changed");
    expect(calls(crm)).toEqual([]);
    await server.close();
    crm.requests.length = 0;
    expect(await (await restart()).client.names()).toEqual(["crm__write__find"]);
    expect(crm.requests).toEqual([]);
  });

  test("keeps out what the lock withheld", async () => {
    const { crm, listed, restart, config } = await afterOneRun();
    const lock = await createLock(config);
    listed.tools = [...tools(), tool("unreviewed", { readOnly: true })];
    const namesAfterRestart = async () => {
      crm.requests.length = 0;
      const { client, server } = await restart({}, { lock });
      const names = await client.names();
      await server.close();
      return names;
    };
    const live = await namesAfterRestart();
    expect(live).toEqual(["crm__find", "crm__write__update"]);
    expect(await namesAfterRestart()).toEqual(live);
    expect(crm.requests).toEqual([]);
  });

  test.for(["config", "lock", "age"])("is not used once its %s has changed", async (what) => {
    const { crm, restart, config } = await afterOneRun();
    const lock = what === "lock" ? await createLock(config) : undefined;
    crm.requests.length = 0;
    if (what === "age") freeze(86_400_001);
    await (
      await restart(what === "config" ? { headers: { "x-tenant": "b" } } : {}, { lock })
    ).client.tools();
    expect(crm.requests.map(({ method }) => method)).toContain("tools/list");
  });

  test("does not put a person on the shared session of a service that remembers things", async () => {
    const people = { agents: { tester: { ...agents.tester, users: true } } };
    const { crm, restart } = await afterOneRun({ sdk: "v1" }, people);
    const { url } = await restart();
    for (const who of [principal("ada"), principal("bo"), {}]) {
      const { result } = await answerIn(post(url, "tools/call", { name: "crm__find" }, who));
      expect(codeOf(result)).toBe("no error");
    }
    expect(new Set(calls(crm).map(({ headers }: any) => headers["mcp-session-id"])).size).toBe(3);
  });
});

test("after a freeze, a change that passed unheard is found before a call is sent", async () => {
  const { crm, listed, restart } = await afterOneRun();
  const { client } = await restart();
  await client.call("crm__find");
  listed.tools = [tool("find")];
  freeze(10_000);
  expect(codeOf(await client.call("crm__find"))).toBe("tool_changed");
  expect(calls(crm)).toHaveLength(1);
});

describe("on a host that keeps no state", () => {
  const options = { ephemeral: true };

  test("a keyed write is refused and names Redis, and one with no key runs", async () => {
    const crm = await service({ tools: tools() });
    const client = await (await serve({ crm: { url: crm.url } }, {}, { options })).connect();
    const keyed = await client.call("crm__write__update", { _callId: "one" });
    expect([codeOf(keyed), keyed.content[0].text]).toEqual([
      "store_unavailable",
      expect.stringContaining("Redis"),
    ]);
    expect(calls(crm)).toEqual([]);
    expect(codeOf(await client.call("crm__write__update"))).toBe("no error");
  });

  test("a program that cannot be started says so, to the model and in the log", async () => {
    const { connect, log } = await serve(
      { local: { command: "no-such-program" } },
      { surface: "meta" },
      { options },
    );
    const found = await (await connect()).call("search_tools", { query: "" });
    expect(found.content[0].text).toContain("its program cannot be started here");
    expect(JSON.stringify(log)).toContain("may not be able to run a local program");
  });
});
