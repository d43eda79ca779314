import { tool } from "@fixtures/services";
import { countTokens } from "gpt-tokenizer";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { codeOf, serve, service } from "./setup.ts";

const tools = () => [
  tool("find_customer", {
    description: "Look up a customer.",
    readOnly: true,
    input: { name: z.string().describe("The company"), limit: z.int().default(5) },
    run: (args) => args,
  }),
  tool("create_ticket", {
    description: "Open a support ticket.",
    input: { priority: z.enum(["low", "high"]) },
  }),
  tool("delete_customer", { description: "Remove a customer." }),
];

async function metaPool(settings = {}, listed = tools()) {
  const crm = await service({ tools: listed });
  const pool = await serve({ crm: { url: crm.url } }, { surface: undefined, ...settings });
  const client = await pool.connect();
  const search = async (args: object) =>
    (await client.call("search_tools", args)).structuredContent;
  return { ...pool, crm, client, search };
}

describe("the listing", () => {
  test("is the default, and marks only call_write_tool as a write", async () => {
    const listed = await (await metaPool()).client.tools();
    expect(listed.map(({ name, annotations }) => [name, annotations?.readOnlyHint])).toEqual([
      ["search_tools", true],
      ["describe_tool", true],
      ["call_tool", true],
      ["call_write_tool", false],
      ["read_result", true],
    ]);
  });

  test("is the same for 3 tools and for 10,000, and under 1,000 tokens even with code", async () => {
    const many = Array.from({ length: 10_000 }, (_, i) => ({
      ...tools()[2],
      definition: { name: `report_${i}`, inputSchema: { type: "object" } },
    }));
    const small = await metaPool({ code: "write" });
    const large = await metaPool({ code: "write" }, many as any);

    expect(await large.client.tools()).toEqual(await small.client.tools());
    expect(countTokens(JSON.stringify(await large.client.listTools()))).toBeLessThan(1000);
    await expect
      .poll(async () => (await large.search({ query: "report_9999" })).tools[0]?.name)
      .toBe("crm__write__report_9999");
  });

  test("comes with guidance that names the services and says to search", async () => {
    expect((await metaPool()).client.getInstructions()).toMatch(/search_tools.*- crm/s);
  });
});

describe("search_tools", () => {
  test("gives hits that are enough to make the call", async () => {
    const { client, search } = await metaPool();
    const found = await search({ query: "look up customer", limit: 1 });
    expect(found).toEqual({
      tools: [
        {
          name: "crm__find_customer",
          description: "Look up a customer.",
          signature:
            "crm__find_customer({ name: string /* The company */; limit?: integer /* default 5 */ })",
          readOnly: true,
        },
      ],
    });
    const result = await client.call("call_tool", {
      name: found.tools[0].name,
      arguments: { name: "Acme" },
    });
    expect(result.structuredContent).toEqual({ name: "Acme", limit: 5 });
  });

  test("gives eight hits by default, keeps to one service if asked, and names those that are down", async () => {
    const reports = await service({
      tools: Array.from({ length: 6 }, (_, i) => tool(`report_${i}`)),
    });
    const down = await service({ tools: [], tokens: [] });
    const servers = {
      east: { url: reports.url },
      "West Side": { url: reports.url },
      down: { url: down.url },
    };
    const client = await (await serve(servers, { surface: "meta" })).connect();
    const search = async (args: object) =>
      (await client.call("search_tools", args)).structuredContent;

    expect(await search({ query: "report" })).toMatchObject({
      tools: { length: 8 },
      unavailable: ["down"],
    });
    for (const query of ["report", ""]) {
      const { tools } = await search({ query, server: "west_side" });
      expect(tools.map(({ name }: any) => name.split("__")[0])).toEqual(Array(6).fill("West_Side"));
      expect((await search({ query: tools[4].name })).tools[0]).toEqual(tools[4]);
    }
    const wrong = await client.call("search_tools", { query: "report", server: "north" });
    expect(wrong.content[0].text).toMatch(/^unknown_server: .*east, West Side, down/);
  });

  test("shows a read-only pool's write as not callable, which it is not", async () => {
    const { client, crm, search } = await metaPool({ readOnly: true });
    const [hit] = (await search({ query: "open a ticket" })).tools;
    expect(hit).toMatchObject({
      name: "crm__write__create_ticket",
      readOnly: false,
      callable: false,
    });
    for (const via of ["call_tool", "call_write_tool"]) {
      expect(
        codeOf(await client.call(via, { name: hit.name, arguments: { priority: "low" } })),
      ).toBe("pool_read_only");
    }
    expect(crm.count("tools/call")).toBe(0);
  });

  test("does not know a blocked tool, and nor does any other meta tool", async () => {
    const { client, search } = await metaPool({ tools: { block: ["crm__delete_*"] } });
    expect(JSON.stringify(await search({ query: "delete_customer" }))).not.toContain("delete");
    for (const via of ["describe_tool", "call_write_tool"]) {
      expect(codeOf(await client.call(via, { name: "crm__write__delete_customer" }))).toBe(
        "unknown_tool",
      );
    }
  });
});

test("describe_tool gives the whole definition", async () => {
  const description = "A long story. ".repeat(100);
  const listed = [tool("wordy", { description, input: { a: z.string() } })];
  const { client, search } = await metaPool({}, listed);

  expect((await search({ query: "wordy" })).tools[0].description.length).toBeLessThanOrEqual(300);
  expect(
    (await client.call("describe_tool", { name: "crm__write__wordy" })).structuredContent,
  ).toMatchObject({
    description,
    inputSchema: listed[0]?.definition.inputSchema,
    signature: "crm__write__wordy({ a: string })",
  });
});

describe("calling", () => {
  test.each([
    ["qualified", "crm__write__create_ticket"],
    ["plain", "create_ticket"],
  ])(
    "with %s names, a write runs through call_write_tool and no other way",
    async (names, name) => {
      const { client, crm } = await metaPool({ names });
      const args = { priority: "low" };

      expect((await client.call("call_tool", { name, arguments: args })).content[0].text).toMatch(
        /^not_a_read: .*call_write_tool/,
      );
      expect(codeOf(await client.call(name, args))).toBe("unknown_tool");
      expect(
        codeOf(await client.call("call_tool", { name: "call_write_tool", arguments: { name } })),
      ).toBe("unknown_tool");
      expect(crm.count("tools/call")).toBe(0);
      expect(
        (await client.call("call_write_tool", { name, arguments: args })).structuredContent,
      ).toEqual({ ran: "create_ticket" });
    },
  );

  test.each<[object, RegExp]>([
    [{ name: "crm__find_custmer" }, /^unknown_tool: .*closest names are: crm__find_customer/],
    [{ name: "create_ticket" }, /^unknown_tool: .*closest names are: crm__write__create_ticket/],
    [
      { name: "crm__find_customer" },
      /^invalid_arguments: .*property 'name'.* crm__find_customer\(\{ name: string/,
    ],
    [{ name: "crm__find_customer", arguments: { name: 1 } }, /arguments\.name must be string/],
    [
      { name: "crm__write__create_ticket", arguments: { priority: "now" } },
      /priority .*\["low","high"\]/,
    ],
    [
      { name: "crm__write__delete_customer", id: 1 },
      /^invalid_arguments: .*"id".*call_write_tool\(\{ name: string/,
    ],
  ])("%j is corrected, and reaches no service", async (args, message) => {
    const { client, crm } = await metaPool();
    const result = await client.call("call_write_tool", args);
    expect(result).toMatchObject({
      isError: true,
      content: [{ text: expect.stringMatching(message) }],
    });
    expect(crm.count("tools/call")).toBe(0);
  });
});

test("a service's tool cannot take the name of one of the pool's own", async () => {
  const { client } = await metaPool({ surface: "native", names: "plain" }, [tool("read_result")]);
  expect((await client.tools()).map(({ name }) => name)).toEqual([
    expect.stringMatching(/^read_result_\w{10}$/),
    "read_result",
  ]);
});
