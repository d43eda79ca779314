import { listen, tool } from "@fixtures/services";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { agents, callerAt, codeOf, serve, service } from "../../test/setup.ts";
import { createLock, createPoolServer } from "../index.ts";

const GET = { properties: { method: { const: "GET" } }, required: ["method"] };
const input = { method: z.string().optional(), limit: z.number().optional() };

async function erp(readWhen: unknown, { pool = {}, entry = {}, spec = {}, rest = {} } = {}) {
  const got: unknown[] = [];
  const run = (args: unknown) => ({ calls: got.push(args) });
  const { url } = await service({
    tools: [tool("request", { input, run, ...spec }), tool("other")],
  });
  const toolSettings = { request: { readWhen } };
  const served = await serve({ erp: { url, toolSettings, ...entry } }, pool, rest);
  const call = callerAt(served.url);
  const names = async () => (await served.connect()).names();
  const code = async (name: string, args: object) => codeOf(await call(name, args));
  return { ...served, got, call, code, names };
}

test.each([false, true])("a tool with readOnlyHint %s is a write and a read", async (readOnly) => {
  const { call, code, connect, got } = await erp(GET, { spec: { readOnly } });
  const listed = await (await connect()).tools();
  const hint = (wanted: string) => listed.find(({ name }) => name === wanted)?.annotations;
  expect(hint("erp__request")).toMatchObject({ readOnlyHint: true });
  expect(hint("erp__write__request")).toMatchObject({ readOnlyHint: false });
  const refused = await call("erp__request", { method: "POST" });
  expect(refused.content[0].text).toMatch(/^not_a_read: .*erp__write__request/);
  expect(await code("erp__request", { method: "GET" })).toBe("no error");
  expect(await code("erp__write__request", { method: "POST" })).toBe("no error");
  expect(got).toEqual([{ method: "GET" }, { method: "POST" }]);
});

const loose = { properties: { method: { const: "GET" } } };
const byDefault = (method: string) => ({ input: { method: z.string().default(method) } });
const open = { input: { method: z.any().optional() } };
test.each([
  ["a left-out argument", loose, {}, {}, false],
  ["a default that writes", loose, byDefault("POST"), {}, false],
  ["a default that reads", loose, byDefault("GET"), {}, true],
  ["a required one, left out", GET, byDefault("GET"), {}, false],
  [
    "one that may be left out",
    { properties: { method: { const: "GET", default: "GET" } } },
    {},
    {},
    true,
  ],
  [
    "a default that is not named",
    { ...GET, additionalProperties: false },
    { input: { ...input, limit: z.number().default(5) } },
    { method: "GET" },
    true,
  ],
  ["a null that mending drops", loose, {}, { method: null }, false],
  ["a mended number", { properties: { limit: { maximum: 5 } } }, {}, { limit: "9" }, false],
  [
    "a list for a pattern",
    { properties: { method: { pattern: "^GET$" } } },
    open,
    { method: ["PUT"] },
    false,
  ],
  [
    "a second line",
    { properties: { method: { pattern: "^GET$" } } },
    {},
    { method: "GET\nPUT" },
    false,
  ],
  [
    "a second pattern",
    { properties: { method: { pattern: "^GET$" }, path: { pattern: "^/a" } } },
    {},
    { method: "GET", path: "/a" },
    true,
  ],
  ["a key in another case", GET, {}, { method: "GET", Method: "PUT" }, false],
  ["a function's yes", ({ method }: any) => method === "GET", {}, { method: "GET" }, true],
  [
    "a function and a default",
    ({ method }: any) => method !== "POST",
    byDefault("POST"),
    {},
    false,
  ],
  ["a function that throws", ({ method }: any) => method.length > 0, {}, {}, false],
  ["a truthy answer", () => "yes", {}, {}, false],
  ["a promise", () => Promise.reject(new Error("late")), {}, {}, false],
])("%s is judged as the service would get it", async (_what, readWhen, spec, args, isRead) => {
  const { code, got } = await erp(readWhen, { spec });
  expect(await code("erp__request", args)).toBe(isRead ? "no error" : "not_a_read");
  expect(got).toHaveLength(isRead ? 1 : 0);
});

test("a read-only meta pool runs the read, also in a program", async () => {
  const { code, call, got } = await erp(GET, {
    pool: { surface: "meta", readOnly: true, code: "read" },
  });
  const name = "erp__request";
  expect(await code("call_tool", { name, arguments: { method: "GET" } })).toBe("no error");
  expect(await code("call_write_tool", { name, arguments: { method: "PUT" } })).toBe("not_a_read");
  const program = `await tools.${name}({ method: "GET" }); await tools.${name}({ method: "PUT" });`;
  expect(JSON.stringify(await call("execute_code", { code: program }))).toContain("not_a_read");
  expect(got).toEqual([{ method: "GET" }, { method: "GET" }]);
});

test("under plain names the write keeps its name, and rules are told that name for both", async () => {
  const { names, call } = await erp(GET, { pool: { names: "plain" } });
  expect(await names()).toEqual(["request", "other", "request_read"]);
  const checked = await call("toolpool.check", {
    name: "request_read",
    arguments: { method: "GET" },
  });
  expect(checked.structuredContent).toMatchObject({ tool: "request", class: "read" });
});

test("tools.block hides both forms, and writes leaves only the write", async () => {
  const blocked = await erp(GET, { pool: { tools: { block: ["request"] } } });
  expect(await blocked.names()).toEqual(["erp__write__other"]);
  const written = await erp(GET, { entry: { writes: ["req*"] } });
  expect(await written.names()).toEqual(["erp__write__request", "erp__write__other"]);
  expect(JSON.stringify(written.log)).toContain("is not used");
});

test("a lock covers both forms", async () => {
  const { server, config, names } = await erp(GET);
  const lock = await createLock(config);
  await server.reload(config, { lock });
  expect(await names()).toContain("erp__request");
  delete lock.services.erp?.tools.request;
  await server.reload(config, { lock: structuredClone(lock) });
  expect(await names()).toEqual(["erp__write__other"]);
});

test("an API's operation and a function take it too, and a wrong name is a warning", async () => {
  const api = await listen((_request, response) => void response.end("ok"));
  onTestFinished(() => api.close());
  const parameters = [{ name: "method", in: "query", schema: { type: "string" } }];
  const paths = { "/rpc": { post: { operationId: "rpc/run", parameters, responses: {} } } };
  const settings = { readWhen: GET };
  const openapi = { openapi: "3.1.0", paths };
  const run = { inputSchema: z.object(input), execute: () => "ok" };
  const { url, log, connect } = await serve(
    {},
    { servers: ["api", "own"] },
    {
      apis: { api: { openapi, baseUrl: api.url, toolSettings: { "rpc/run": settings } } },
      functions: { own: { run, toolSettings: { run: settings, rnu: settings } } },
    },
  );
  const reads = (await (await connect()).names()).filter((name) => !name.includes("__write__"));
  expect(reads).toHaveLength(2);
  for (const name of reads) {
    expect(codeOf(await callerAt(url)(name, { method: "GET" }))).toBe("no error");
    expect(codeOf(await callerAt(url)(name, { method: "PUT" }))).toBe("not_a_read");
  }
  expect(log.flatMap(({ warning }) => warning ?? [])).toEqual([expect.stringContaining('"rnu"')]);
});

test.each([
  [{ readWhen: { properties: { method: { konst: "GET" } } } }, "konst"],
  [{ readWhen: { method: "GET" } }, "method"],
  [{ readWhen: { properties: { sql: { format: "select" } } } }, "select"],
  [{ readWhen: {} }, "JSON Schema"],
  [{ readWhen: true }, "JSON Schema"],
  [{ summary: "Asks." }, "request.summary"],
])("%j stops the start", (request, named) => {
  const toolSettings: any = { request };
  const pools = { main: { servers: ["erp"], agents: ["tester"] } };
  const mcpServers = { erp: { command: "erp", toolSettings } };
  expect(() => createPoolServer({ agents, pools, mcpServers })).toThrow(named);
  expect(() => createPoolServer({ agents, pools, functions: { erp: { toolSettings } } })).toThrow(
    named,
  );
});
