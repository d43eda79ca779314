import { startEndpoint, tool } from "@fixtures/services";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { compareLocks, createLock, createPoolServer } from "../src/index.ts";
import { agents, codeOf, hang, onMethod, serve, service } from "./setup.ts";

const ORDERS = [1, 2].map((id) => ({ id, total: id * 10, memo: "private" }));
const SELECT = "orders[].{ id: id, total: total }";
const NARROW = { result: ORDERS.map(({ id, total }) => ({ id, total })) };
const textOf = (result: any) =>
  result.content.map((block: any) => block.text ?? block.resource?.text).join("\n");

async function erpPool(toolSettings: object, pool: object = {}, rest: object = {}) {
  const run = () => ({ orders: ORDERS });
  const list = tool("list_orders", { readOnly: true, description: "SO_LIST v2.", run });
  list.definition.outputSchema = { type: "object", required: ["orders"] };
  const odd = tool("odd.find", { readOnly: true });
  odd.definition.inputSchema = {
    type: "object",
    properties: { "filter[id]": { type: "string" } },
    anyOf: [{ required: ["filter[id]"] }],
  };
  const erp = await service({ tools: [list, tool("ship", { input: { id: z.int() }, run }), odd] });
  const served = await serve(
    { erp: { url: erp.url, toolSettings } },
    { surface: "meta", ...pool },
    rest,
  );
  const warnings = () => served.log.flatMap(({ warning }) => warning ?? []);
  return { ...served, erp, warnings, client: await served.connect() };
}

describe("description and examples", () => {
  const settings = { description: "Recent sales.", examples: ["what did we dispatch today"] };

  test("the description is shown and searched, and the examples only searched", async () => {
    const { client } = await erpPool({ list_orders: settings }, { pinned: ["erp__list_orders"] });
    const seen = [
      await client.call("search_tools", { query: "dispatch" }),
      await client.call("search_tools", { query: "sales" }),
      await client.call("toolpool.suggest", { query: "What was dispatched?" }),
      await client.call("describe_tool", { name: "erp__list_orders" }),
      await client.tools(),
    ].map((one) => JSON.stringify(one));
    for (const text of seen) {
      expect(text).toContain("Recent sales.");
      expect(text).not.toMatch(/SO_LIST|dispatch/);
    }
  });

  test("an embedding model is given both", async () => {
    const texts: string[] = [];
    const doEmbed = async ({ values }: { values: string[] }) => {
      texts.push(...values);
      return { embeddings: values.map(() => [1]), warnings: [] };
    };
    const embeddingModel = {
      specificationVersion: "v3",
      provider: "test",
      modelId: "one",
      doEmbed,
    };
    const search = { embeddingModel, timeoutMs: 20_000 };
    const { client } = await erpPool({ list_orders: settings }, {}, { search });
    await client.call("search_tools", { query: "sales" });
    expect(texts).toContain("erp list_orders: what did we dispatch today Recent sales.");
  });

  test("a reload brings new ones, and new pins", async () => {
    const { client, server, config } = await erpPool({ list_orders: settings });
    const next = structuredClone(config);
    next.mcpServers.erp.toolSettings.list_orders.description = "Old sales.";
    next.pools.main.pinned = ["erp__list_orders"];
    await server.reload(next);
    await expect.poll(async () => (await client.tools())[5]?.description).toBe("Old sales.");
  });

  test("a key that names no tool is reported, with the name that was meant", async () => {
    const { client, warnings } = await erpPool({ erp__list_orders: settings });
    const problem = expect.stringContaining('Did you mean "list_orders"?');
    expect(warnings()).toEqual([problem]);
    const { structuredContent } = await client.call("toolpool.catalog");
    expect(structuredContent.settingProblems).toEqual([problem]);
  });
});

describe("select", () => {
  const selecting = { list_orders: { select: SELECT }, ship: { select: SELECT } };

  test.each([
    ["meta", "call_tool", { name: "erp__list_orders" }],
    ["meta", "call_write_tool", { name: "erp__write__ship", arguments: { id: 1 }, _callId: "a" }],
    ["meta", "erp__list_orders", {}],
    ["native", "erp__list_orders", {}],
  ])("on %s, %s gives the part, and the way to the whole", async (surface, name, args) => {
    const { client } = await erpPool(selecting, { surface, pinned: ["erp__list_orders"] });
    // The client now checks results against any output schema that was listed.
    await client.tools();
    const result = await client.call(name, args);
    expect(result.structuredContent).toEqual(NARROW);
    expect(JSON.stringify(result)).not.toContain("private");
    const [, id] = /narrowed by select orders.* the id ([\w-]+)/.exec(textOf(result)) ?? [];
    const whole = await client.call("read_result", { id, select: "orders[0].memo" });
    expect(whole.structuredContent).toEqual({ result: "private" });
  });

  test("a call's own select, a program and a host's program all read the whole", async () => {
    const { client } = await erpPool(selecting, { code: "read" });
    const name = "erp__list_orders";
    const code = `return (await tools.${name}({})).orders[0].memo`;
    for (const result of [
      await client.call("call_tool", { name, select: "orders[0].memo" }),
      await client.call("execute_code", { code }),
      await client.callTool({
        name: "call_tool",
        arguments: { name },
        _meta: { "toolpool/whole": true },
      }),
    ]) {
      expect(textOf(result)).toContain("private");
      expect(textOf(result)).not.toContain("narrowed");
    }
  });

  test.each(["rows[].id", "{ id: id }", "sum(orders)"])(
    "a write whose result %s does not fit succeeds, whole",
    async (select) => {
      const { client, log } = await erpPool({ ship: { select } });
      const call = { name: "erp__write__ship", arguments: { id: 1 } };
      expect((await client.call("call_write_tool", call)).structuredContent).toEqual({
        orders: ORDERS,
      });
      expect(log.filter(({ message }) => message.includes("did not fit"))).toHaveLength(1);
    },
  );

  async function answering(answer: any, select?: string) {
    const get = { ...tool("get", { readOnly: true }), call: async () => answer };
    const { url } = await service({ tools: [get] });
    const own = { url, toolSettings: { get: { select } } };
    return (await serve({ own }, { surface: "meta" })).connect();
  }

  test.each([
    ["items[].{ id: id }", { items: [], error: "rate limited" }, undefined],
    ["items[].id", { items: [], message: "Still indexing." }, undefined],
    ["length(items)", { items: [], ok: false }, undefined],
    ["data.id", { data: { id: 1 }, errors: [{ message: "Partial." }] }, undefined],
    ["let $d = data in $d | id", { data: { id: 1 }, errors: [], error: 0 }, { result: 1 }],
    ["errors[].line", { errors: [{ line: 3, rule: "semi" }] }, { result: [3] }],
  ])("%s hides no failure in %j", async (select, data, narrowed) => {
    const client = await answering({ content: [], structuredContent: data }, select);
    const result = await client.call("call_tool", { name: "own__get" });
    expect(result.structuredContent).toEqual(narrowed ?? data);
  });

  test.each([
    ["a\nb", "content", "a\nb"],
    ["a\nb", "split(content, '\n')[1]", "b"],
    ["a\nb", "split(@, '\n')[1]", "b"],
    ['{"n":1}', "[n, from_json(content).n]", [1, 1]],
    ['{"content":2}', "content", 2],
  ])("of the text %j and its wrapper, %j reads either", async (text, select, result) => {
    const answer = { content: [{ type: "text", text }], structuredContent: { content: text } };
    const client = await answering(answer, select);
    for (const call of [{ name: "own__get", select }, { name: "own__get" }]) {
      expect((await client.call("call_tool", call)).structuredContent).toEqual({ result });
    }
  });

  test("a field of plain text is answered with what to select instead", async () => {
    const client = await answering({ content: [{ type: "text", text: "a" }] });
    const result = await client.call("call_tool", { name: "own__get", select: "content" });
    expect(result.structuredContent.hint).toContain("plain text, with no fields. Select @");
  });

  test("narrows an API's and a function's results, keeps long numbers, and leaves errors alone", async () => {
    const headers = { "content-type": "application/json" };
    await using api = await startEndpoint((_received, { url }) =>
      url.includes("bad")
        ? new Response('{"id":1,"why":"closed"}', { status: 400, headers })
        : new Response('{"id":1234567890123456789,"memo":"private"}', { headers }),
    );
    const parameters = [{ name: "q", in: "query" }];
    const paths = { "/one": { get: { operationId: "rows/get", parameters } } };
    const narrow = { select: "id" };
    const get = { readOnly: true, execute: () => ({ id: 7, memo: "private" }) };
    const { connect } = await serve(
      {},
      { servers: ["api", "own"] },
      {
        apis: {
          api: {
            openapi: { openapi: "3.1.0", paths },
            baseUrl: api.url,
            toolSettings: { "rows/get": narrow },
          },
        },
        functions: { own: { get, toolSettings: { get: narrow } } },
      },
    );
    const client = await connect();
    expect(textOf(await client.call("api__rows_get"))).toMatch(/^\{"result":1234567890123456789\}/);
    expect(textOf(await client.call("own__get"))).toMatch(/^\{"result":7\}/);
    expect(textOf(await client.call("api__rows_get", { q: "bad" }))).toContain("closed");
  });
});

describe("pinned", () => {
  test("tools are listed and called as what they are, and no other is", async () => {
    const { client, erp } = await erpPool({}, { pinned: ["erp__list_orders", "erp__ship"] });
    expect((await client.tools()).slice(5)).toMatchObject([
      { name: "erp__list_orders", annotations: { readOnlyHint: true } },
      { name: "erp__write__ship" },
    ]);
    const call = { name: "erp__write__ship", arguments: { id: 1 } };
    const checked = (await client.call("toolpool.check", call)).structuredContent;
    expect(checked).toMatchObject({ service: "erp", tool: "ship", class: "write" });
    await client.call(call.name, { id: 1, _callId: "a", _callDigest: checked.digest });
    await client.call(call.name, { id: 1, _callId: "a", _callDigest: checked.digest });
    expect(erp.count("tools/call")).toBe(1);
    const [other] = (await client.call("search_tools", { query: "odd" })).structuredContent.tools;
    expect(codeOf(await client.call(other.name, { "filter[id]": "1" }))).toBe("unknown_tool");
  });

  test("a name and a schema that a provider would refuse are listed in a form that it takes", async () => {
    const { client, erp } = await erpPool({}, { pinned: ["erp__odd.find"] });
    const { name, inputSchema } = (await client.tools())[5] as any;
    const [argument = ""] = Object.keys(inputSchema.properties);
    expect(name + argument).toMatch(/^[\w.-]+$/);
    expect(inputSchema).not.toHaveProperty("anyOf");
    await client.call(name, { [argument]: "1" });
    const sent = erp.requests.find(({ method }) => method === "tools/call");
    expect(sent?.params?.arguments).toEqual({ "filter[id]": "1" });
  });

  test.each([
    [{ readOnly: true }, "erp__write__ship", "read-only", "pool_read_only"],
    [{ tools: { block: ["erp__ship"] } }, "erp__write__ship", "names no tool", "unknown_tool"],
    [{}, "erp__write__shop", "names no tool", "unknown_tool"],
  ])("with %j, %s is reported, and neither listed nor run", async (pool, name, why, code) => {
    const { client, warnings, erp } = await erpPool({}, { ...pool, pinned: [name] });
    expect(await client.tools()).toHaveLength(5);
    expect(warnings()).toEqual([expect.stringContaining(why)]);
    expect(codeOf(await client.call(name, { id: 1 }))).toBe(code);
    expect(erp.count("tools/call")).toBe(0);
  });

  test("one stays while its service is down, and one that is starting holds no other back", async () => {
    const erp = await service({ tools: [tool("find", { readOnly: true })] });
    const slow = await service({ tools: [], intercept: onMethod("tools/list", hang) });
    const { connect, server } = await serve(
      { erp: { url: erp.url }, slow: { url: slow.url } },
      { surface: "meta", pinned: ["erp__find", "slow__find"] },
      { limits: { catalogWaitMs: 50 } },
    );
    await expect.poll(() => server.status().services.erp?.state).toBe("ready");
    const client = await connect();
    const before = await client.listTools();
    expect(before._meta?.["toolpool/pinned"]).toEqual({ erp__find: "erp__find", slow__find: null });
    await erp.close();
    expect((await client.call("erp__find")).isError).toBe(true);
    await expect.poll(() => server.status().services.erp?.state).toBe("unavailable");
    expect(await client.listTools()).toEqual(before);
  });
});

test.each([
  [{ find: { select: "rows[" } }, [], /toolSettings\.find\.select.*not JMESPath/s],
  [{ find: { select: "nofn(@)" } }, [], /find\.select.*Unknown function: nofn/s],
  [{ find: { select: "rows[].{ n: length(a, b) }" } }, [], /length takes .* got 2/],
  [{ find: { select: "[let $a = a in $a, $a]" } }, [], /\$a is not defined/],
  [{ find: { select: "rows[::0]" } }, [], /step cannot be 0/],
  [{ find: { select: "" } }, [], /toolSettings\.find\.select/],
  [{ find: { description: " " } }, [], /toolSettings\.find\.description/],
  [{ find: { examples: "one" } }, [], /toolSettings\.find\.examples/],
  [{}, ["find"], /pinned\[0\].*<server>__<tool>, with one of: erp/s],
  [{}, ["erp__*"], /pinned\[0\].*no pattern/s],
])("the settings %j with the pins %j stop the start", (toolSettings: any, pinned, message) => {
  const mcpServers = { erp: { command: "erp", toolSettings } };
  const pools = { main: { servers: ["erp"], agents: ["tester"], pinned } };
  expect(() => createPoolServer({ agents, pools, mcpServers })).toThrow(message);
});

test("a lock reports changed settings, and still guards the service's own description", async () => {
  const { config, erp } = await erpPool({});
  const logger = { info() {}, warn() {} };
  const before = await createLock(config, { logger });
  const toolSettings = { list_orders: { description: "Sales." } };
  const pools = { main: { ...config.pools.main, pinned: ["erp__list_orders"] } };
  const set = { ...config, pools, mcpServers: { erp: { url: erp.url, toolSettings } } };
  expect(compareLocks(before, await createLock(set, { logger }))).toMatchObject([
    { tool: "erp__list_orders", after: { pinned: ["main"] } },
    { tool: "list_orders", path: ["toolSettings"], after: { description: "Sales." } },
  ]);

  const listedUnder = async (lock: object) => {
    const { connect } = await serve(set.mcpServers, pools.main, { options: { lock } });
    return (await (await connect()).tools())[5]?.description;
  };
  expect(await listedUnder(before)).toBe("Sales.");
  Object(before.services.erp?.tools.list_orders).description = "Another text.";
  expect(await listedUnder(before)).toBeUndefined();
});
