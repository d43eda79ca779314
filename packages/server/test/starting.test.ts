import { tool } from "@fixtures/services";
import { expect, onTestFinished, test } from "vitest";
import { callerAt, codeOf, onMethod, owner, serve, service } from "./setup.ts";

/** A meta pool whose service "erp" lists its tools once `start()` is called. */
async function startingPool({ catalogWaitMs = 50, instructions = "" } = {}) {
  const gate = Promise.withResolvers<void>();
  onTestFinished(() => gate.resolve());
  const crm = await service({ tools: [tool("find", { readOnly: true })] });
  const erp = await service({
    tools: [tool("orders", { readOnly: true })],
    instructions,
    intercept: onMethod("tools/list", () => gate.promise),
  });
  const services = { crm: { url: crm.url }, erp: { url: erp.url } };
  const pool = await serve(services, { surface: "meta" }, { limits: { catalogWaitMs } });
  const reaches = (name: string, state: string) =>
    expect.poll(() => pool.server.status().services[name]?.state, { timeout: 9000 }).toBe(state);
  await reaches("crm", "ready");
  return { ...pool, erp, reaches, start: gate.resolve, call: callerAt(pool.url) };
}

test("the guidance and the tools are the same while a service starts, runs and is down", async () => {
  const { connect, start, reaches, erp, call } = await startingPool();
  async function prompt() {
    const client = await connect();
    return JSON.stringify([client.getInstructions(), await client.listTools()]);
  }
  const first = await prompt();
  start();
  await reaches("erp", "ready");
  expect(await prompt()).toBe(first);
  await erp.close();
  await call("call_tool", { name: "erp__orders" });
  await reaches("erp", "unavailable");
  expect(await prompt()).toBe(first);
});

test("searches, suggestions and errors say that a service is starting", async () => {
  const { call } = await startingPool();
  const found = await call("search_tools", { query: "find" });
  expect(found.content[0].text).toMatch(/^crm__find.*\nStill starting.*: erp$/);
  expect(found.structuredContent).not.toHaveProperty("unavailable");
  const suggested = await call("toolpool.suggest", { query: "Orders in the ERP?" });
  expect(suggested.content[0].text).toMatch(/^Still starting.*: erp$/);
  const called = await call("call_tool", { name: "erp__orders" });
  expect(codeOf(called)).toBe("service_unavailable");
  expect(called.content[0].text).toContain("still starting");
});

test.each([
  ["search_tools", { query: "", server: "erp" }],
  ["search_tools", { query: "the ERP's orders" }],
  ["describe_tool", { name: "erp__orders" }],
])("%s with %j waits past the usual time for the service", async (name, args) => {
  const { call, start } = await startingPool({ catalogWaitMs: 400 });
  // This uses up the wait that all requests share.
  await call("search_tools", { query: "find" });
  const asking = call(name, args);
  await call("search_tools", { query: "find" });
  start();
  expect((await asking).content[0].text).toContain("erp__orders(");
});

test("advice that the guidance lacked comes with the service's hits, once a conversation", async () => {
  const { connect, start, reaches, url } = await startingPool({ instructions: "Use cents." });
  expect((await connect()).getInstructions()).not.toContain("cents");
  start();
  await reaches("erp", "ready");
  const hasAdvice = async (conversation: string, query: string) => {
    const found = await callerAt(url, owner("ada", conversation))("search_tools", { query });
    return found.content[0].text.endsWith("> Use cents.");
  };
  expect(await hasAdvice("one", "find")).toBe(false);
  expect(await hasAdvice("one", "orders")).toBe(true);
  expect(await hasAdvice("one", "orders")).toBe(false);
  expect(await hasAdvice("two", "orders")).toBe(true);
});
