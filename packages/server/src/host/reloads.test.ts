import { sha256 } from "@fixtures/harness";
import { startEndpoint, tool } from "@fixtures/services";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { codeOf, gated, onMethod, serve, service, tools } from "../../test/setup.ts";
import { slowRequests } from "../../test/slow-requests.ts";

describe("a reload reaches", () => {
  test.each<[string, string, object, object, string]>([
    ["a read is now a write", "crm__find", { writes: ["find"] }, {}, "tool_changed"],
    ["programs may only read", "crm__write__update", {}, { code: "read" }, "access_revoked"],
    ["programs are off", "crm__find", {}, { code: false }, "access_revoked"],
    ["nothing of its own changed", "crm__find", { description: "New" }, {}, "ran"],
  ])("a running program, when %s", async (_name, name, entry, pool, ending) => {
    const slow = gated("slow");
    const crm = await service({ tools: [slow.tool, ...tools()] });
    const { server, config, connect } = await serve({ crm: { url: crm.url } }, { code: "write" });
    const code = `await tools.crm__slow(); return tools.${name}().then(() => "ran", (e) => e.code)`;
    const program = (await connect()).call("execute_code", { code });
    await expect.poll(() => slow.calls.length).toBe(1);
    await server.reload({
      ...config,
      mcpServers: { crm: { url: crm.url, ...entry } },
      pools: { main: { ...config.pools.main, ...pool } },
    });
    slow.open();
    expect((await program).structuredContent.result).toBe(ending);
    expect(crm.count("tools/call")).toBe(ending === "ran" ? 2 : 1);
  });

  test("a write that is about to be sent again", async () => {
    let takeAway = async () => {};
    const intercept = onMethod("tools/call", async () => {
      await takeAway();
      return new Response(null, { status: 404 });
    });
    const crm = await service({ sdk: "v1", tools: tools(), intercept });
    const { server, config, connect } = await serve({ crm: { url: crm.url } });
    const main = { ...config.pools.main, readOnly: true };
    takeAway = () => server.reload({ ...config, pools: { main } });
    expect(codeOf(await (await connect()).call("crm__write__update"))).toBe("pool_read_only");
    expect(crm.count("tools/call")).toBe(1);
  });

  test("a request whose body is still arriving", async () => {
    const crm = await service({ tools: [tool("update")] });
    const { server, config } = await serve({ crm: { url: crm.url } });
    const { ask, finish } = slowRequests(server);
    const answer = ask();
    await server.reload({ ...config, agents: { tester: { tokenSha256: [sha256("another")] } } });
    finish();
    expect([(await answer).status, crm.count("tools/call")]).toEqual([401, 0]);
  });
});

test("an API operation that a reload makes a write stops running as a read at once", async () => {
  const document = { paths: { "/tidy": { get: { operationId: "tidy" } } } };
  let loading = Promise.resolve();
  let tidys = 0;
  const api = await startEndpoint(async (_received, request) => {
    if (new URL(request.url).pathname === "/tidy") return Response.json({ tidys: ++tidys });
    await loading;
    return Response.json(document);
  });
  onTestFinished(() => api.close());
  const hr = { openapi: `${api.url}/openapi.json`, baseUrl: api.url };
  const rest = { apis: { hr }, limits: { catalogWaitMs: 500 } };
  const { server, config, connect } = await serve({}, { servers: ["hr"] }, rest);
  const client = await connect();
  await vi.waitFor(async () => expect(await client.names()).toEqual(["hr__tidy"]));

  const held = Promise.withResolvers<void>();
  loading = held.promise;
  const reloading = server.reload({ ...config, apis: { hr: { ...hr, writes: ["tidy"] } } });
  const result = await client.call("hr__tidy");
  held.resolve();
  await reloading;
  expect([codeOf(result), tidys]).toEqual(["service_unavailable", 0]);
});
