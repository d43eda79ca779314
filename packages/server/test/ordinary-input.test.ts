import { fail, tool } from "@fixtures/services";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import {
  answerIn,
  codeOf,
  onMethod,
  poolOver,
  postLegacy,
  reply,
  serve,
  service,
} from "./setup.ts";

const textOf = (result: any) => result.content[0].text;
const read = (name: string, more = {}) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});
const rpcError = (id: unknown, code: number, message: string, status = 200) =>
  Response.json({ jsonrpc: "2.0", id, error: { code, message } }, { status });

describe("what models send", () => {
  async function echoing(surface: string) {
    const input = { q: z.string().optional(), n: z.int().optional() };
    const run = (args: object) => args;
    const crm = await service({
      tools: [tool("find", { readOnly: true, input, run }), tool("add", { input, run })],
    });
    return { crm, client: await (await serve({ crm: { url: crm.url } }, { surface })).connect() };
  }

  test("is mended for a read, and for the pool's own reads", async () => {
    const { client } = await echoing("meta");
    for (const [given, ran] of [
      ['{"q":"{\\"a\\":1}"}', { q: '{"a":1}' }],
      [{ q: null, n: "42" }, { n: 42 }],
      [null, {}],
    ]) {
      for (const wrapper of ["call_tool", "call_write_tool"]) {
        const result = await client.call(wrapper, {
          name: "crm__find",
          arguments: given,
          select: null,
        });
        expect(result.structuredContent).toEqual(ran);
      }
    }
    const found = await client.call("search_tools", { query: "crm", limit: "1", server: null });
    expect(found.structuredContent.tools).toHaveLength(1);
  });

  test.each<[string, string, object]>([
    ["native", "crm__write__add", { n: "42", q: null }],
    ["meta", "call_write_tool", { name: "crm__write__add", arguments: { n: "42" } }],
    ["meta", "call_write_tool", { name: "crm__write__add", arguments: '{"n":42}' }],
  ])("is refused for a write, with a call that runs: %s %s %j", async (surface, name, args) => {
    const { client, crm } = await echoing(surface);
    const refused = await client.call(name, args);
    expect([codeOf(refused), crm.count("tools/call")]).toEqual(["invalid_arguments", 0]);
    const [, again = "", json = ""] = /send it: (\w+)\((.*)\)$/.exec(textOf(refused)) ?? [];
    expect((await client.call(again, JSON.parse(json))).structuredContent).toEqual({ n: 42 });
  });
});

test.each<[object, string]>([
  [{ method: "tools/list", params: null }, "tools"],
  [{ method: "tools/list", params: { cursor: null, _meta: null } }, "tools"],
  [{ method: "tools/call", params: { name: "crm__find", arguments: null } }, "content"],
])("a client's null is as if absent: %j", async (message, key) => {
  const { url } = await poolOver({});
  const { result } = await answerIn(postLegacy(url, { id: 1, ...message }));
  expect([key in result, result.isError]).toEqual([true, undefined]);
});

describe("a listing", () => {
  /** `pages` answer a listing's requests in turn. */
  async function listing(...pages: (object | undefined)[]) {
    let turn = 0;
    const intercept = onMethod("tools/list", ({ id, params }) => {
      turn = params?.cursor === undefined ? 0 : turn + 1;
      const page = pages[Math.min(turn, pages.length - 1)];
      return page ? reply(id, page) : rpcError(id, -32602, "Invalid cursor");
    });
    const { client, log } = await poolOver({ intercept });
    return { client, names: await client.names(), log: JSON.stringify(log) };
  }
  const page = (name: string, nextCursor?: string) => ({ tools: [read(name)], nextCursor });

  test.each<[string, (object | undefined)[], string[], boolean]>([
    ['has a page behind ""', [page("a", ""), page("b")], ["a", "b"], false],
    ['starts over at ""', [page("a", "")], ["a"], false],
    ['refuses ""', [page("a", ""), undefined], ["a"], false],
    [
      "moves on under one cursor",
      [page("a", "x"), page("b", "x"), page("c")],
      ["a", "b", "c"],
      false,
    ],
    ["repeats its cursor and tools", [page("a", "x")], ["a"], true],
    ["repeats an empty page", [page("a", "x"), { tools: [], nextCursor: "x" }], ["a"], true],
  ])("that %s", async (_name, pages, wanted, warns) => {
    const { names, log } = await listing(...pages);
    expect(names).toEqual(wanted.map((name) => `crm__${name}`));
    expect(log.includes("repeats a page")).toBe(warns);
  });

  test("is repaired of what other languages write, and withholds a task", async () => {
    const { client, names, log } = await listing({
      tools: [
        read("a", { inputSchema: { type: "object", properties: [], required: {} } }),
        read("b", { inputSchema: [], outputSchema: [], _meta: [] }),
        read("c", { inputSchema: { type: ["object", "null"] }, title: 7 }),
        read("slow", { execution: { taskSupport: "required" } }),
      ],
    });
    expect(names).toEqual(["crm__a", "crm__b", "crm__c"]);
    expect((await client.tools())[0]?.inputSchema).toEqual({ type: "object", properties: {} });
    expect(log).toMatch(/only as tasks[^"]*slow/);
  });
});

describe("a session", () => {
  test.each<[string, (id: unknown) => Response]>([
    ["200 and not initialized", (id) => rpcError(id, -32000, "Server not initialized")],
    ["Python's invalid parameters", (id) => rpcError(id, -32602, "Invalid request parameters")],
    ["a bare 400", () => fail(400)],
    ["410", () => fail(410)],
    ["401", () => fail(401)],
  ])("that is refused with %s is opened again, and a write runs once", async (_name, refuse) => {
    let lost: string | undefined;
    let runs = 0;
    const { client, crm } = await poolOver({
      tools: [tool("add", { run: () => ({ runs: ++runs }) })],
      intercept: ({ id, headers }: any) =>
        lost && headers["mcp-session-id"] === lost ? refuse(id) : undefined,
    });
    await client.call("crm__write__add");
    lost = crm.requests.at(-1)?.headers["mcp-session-id"];
    expect((await client.call("crm__write__add")).structuredContent).toEqual({ runs: 2 });
  });

  test("is not blamed for a tool's own words, so the write is not sent again", async () => {
    const { client, crm } = await poolOver({
      intercept: onMethod("tools/call", ({ id }) => rpcError(id, -32000, "Cache not initialized")),
    });
    expect(codeOf(await client.call("crm__write__update"))).toBe("outcome_unknown");
    expect([crm.count("tools/call"), crm.count("initialize")]).toEqual([1, 1]);
  });

  test("that fails in some other way is replaced, and the write is not sent again", async () => {
    let broken: string | undefined;
    const { client, crm } = await poolOver({
      intercept({ id, method, headers }: any) {
        if (method === "tools/call") broken ??= headers["mcp-session-id"];
        const isBroken = broken && headers["mcp-session-id"] === broken;
        return isBroken ? rpcError(id, -32603, "Could not save the session") : undefined;
      },
    });
    expect(codeOf(await client.call("crm__write__update"))).toBe("outcome_unknown");
    expect(crm.count("tools/call")).toBe(1);
    expect(codeOf(await client.call("crm__write__update"))).toBe("no error");
  });

  test("is not blamed for a credential that has gone bad", async () => {
    const tokens = ["s3cret"];
    const { client } = await poolOver({ tokens }, { headers: { authorization: "Bearer s3cret" } });
    await client.call("crm__find");
    tokens.pop();
    expect(codeOf(await client.call("crm__write__update"))).toBe("service_unauthorized");
  });
});

test.each<[string, (id: unknown) => Response, RegExp]>([
  [
    "a long Retry-After",
    () => new Response(null, { status: 429, headers: { "retry-after": "90" } }),
    /^service_busy: .*in 90 s/,
  ],
  [
    "a missing scope",
    () => {
      const challenge = 'Bearer error="insufficient_scope", scope="files:write"';
      return new Response(null, { status: 403, headers: { "www-authenticate": challenge } });
    },
    /needs the scope "files:write"/,
  ],
  [
    "a page that the service wants the user to visit",
    (id) => {
      const asked = { mode: "url", elicitationId: "e", message: "Pay.", url: "https://a.test/pay" };
      const error = { code: -32042, message: "", data: { elicitations: [asked] } };
      return Response.json({ jsonrpc: "2.0", id, error });
    },
    /^input_required: .*Pay\. https:\/\/a\.test\/pay$/,
  ],
  ["a need that only the error's text names", (id) => rpcError(id, -32042, "Pay."), /Pay\.$/],
])("the model is told of %s", async (_name, refuse, told) => {
  const { client, crm, log } = await poolOver({
    intercept: onMethod("tools/call", ({ id }) => refuse(id)),
  });
  expect(textOf(await client.call("crm__find"))).toMatch(told);
  expect(JSON.stringify(log)).not.toContain("a.test");
  expect(crm.count("tools/call")).toBe(1);
});
