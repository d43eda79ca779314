import { tool } from "@fixtures/services";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { z } from "zod";
import { codeOf, serve, service } from "./setup.ts";

const read = (name: string, description: string) =>
  tool(name, { readOnly: true, description, input: { id: z.string() } });

async function pool(settings: object = {}, others: object = {}) {
  const typed = read("get_invoice", "Fetch one invoice.\nIt is never cached.");
  typed.definition.outputSchema = { type: "object", properties: { total: { type: "number" } } };
  const billing = await service({
    tools: [
      typed,
      ...["list", "count", "export", "print"].map((verb) =>
        read(`${verb}_invoices`, `Will ${verb} invoices. Slowly.`),
      ),
      tool("refund", { description: "Refund a payment.", input: { cents: z.int() } }),
      read("see_weather", "Tomorrow's forecast."),
    ],
  });
  const services = { billing: { url: billing.url }, ...others };
  const { connect } = await serve(services, { surface: "meta", ...settings });
  const client = await connect();
  const search = async (query: unknown) =>
    (await client.call("search_tools", { query })).content[0].text;
  return { billing, client, connect, search };
}

test("the model reads three signatures and a line for the rest, and a program gets them all", async () => {
  const { client } = await pool();
  const { content, structuredContent } = await client.call("search_tools", {
    query: "get invoice",
    limit: 5,
  });
  expect(content[0].text.split("\n")).toEqual([
    "billing__get_invoice({ id: string }): { total?: number } // Fetch one invoice. It is never cached.",
    "billing__list_invoices({ id: string }) // Will list invoices.",
    "billing__count_invoices({ id: string }) // Will count invoices.",
    "More (search a name for its signature):",
    "billing__export_invoices: Will export invoices.",
    "billing__print_invoices: Will print invoices.",
  ]);
  expect(structuredContent.tools[4]).toEqual({
    name: "billing__print_invoices",
    description: "Will print invoices. Slowly.",
    signature: "billing__print_invoices({ id: string })",
    readOnly: true,
  });
});

test("only the best hit has comments on its arguments, and a long list of them loses its types", async () => {
  const note = z.string().describe("A note.").optional();
  const notes = Object.fromEntries(Array.from({ length: 18 }, (_, n) => [`note_${n}`, note]));
  const wide = ["parcel", "parcel_label"].map((name) => tool(name, { input: notes }));
  const { search } = await pool({}, { post: { url: (await service({ tools: wide })).url } });
  const [first, second] = (await search("a parcel")).split("\n");
  expect(first).toContain("note_15?: string /* A note */");
  expect(second).toContain("note_16?; note_17? })");
});

test("a search for a name shows that signature alone", async () => {
  const { search } = await pool();
  expect(await search("billing__print_invoices")).toBe(
    "billing__print_invoices({ id: string }) // Will print invoices. Slowly.",
  );
});

test("each of several queries has its signatures, no tool comes twice, and a miss is named", async () => {
  const { search } = await pool();
  const text = await search(["get invoice", "forecast", "fetch invoice", "zzqx"]);
  expect(text.match(/^billing__(?:get|see)_\w+\(/gm)).toEqual([
    "billing__get_invoice(",
    "billing__see_weather(",
  ]);
  expect(text).toMatch(/No tool matches "zzqx"\. Try other words.*Services: billing$/);
});

test.each([[7], [Array(9).fill("a")]])("the query %j is refused", async (query) => {
  expect(await (await pool()).search(query)).toMatch(/^invalid_arguments: .*a list of 1 to 8/s);
});

test("no hit gives the services, and says which are down", async () => {
  const down = await service({ tools: [], tokens: [] });
  const { search } = await pool({}, { desk: { url: down.url } });
  expect(await search("zzqx")).toMatch(/Services: billing, desk\nNot answering now: desk$/);
});

test.each([
  [{}, /^billing__write__refund\(.*\/\/ Refund/],
  [{ names: "plain" }, /^refund\(.*\/\/ \[write\] Refund/],
  [{ readOnly: true }, /\/\/ \[write, not allowed here\] Refund/],
])("a write can be told from a read in a pool with %j", async (settings, line) => {
  expect(await (await pool(settings)).search("refund")).toMatch(line);
});

test("the five tools and the guidance stay under 450 tokens", async () => {
  const { client } = await pool();
  const tools = (await client.tools()).map(({ annotations: _unseen, ...shown }) => shown);
  expect(countTokens(JSON.stringify(tools) + client.getInstructions())).toBeLessThan(450);
});

test("guidance for many services names only 40 that have no description", async () => {
  const { url } = await service({ tools: [] });
  const others = Object.fromEntries(Array.from({ length: 43 }, (_, n) => [`s${n}`, { url }]));
  const { connect } = await pool({}, { ...others, s0: { url, description: "The first." } });
  expect((await connect()).getInstructions()).toMatch(
    /Services:\n- s0: The first\.\n- billing, s1, .*, s39, and 3 more$/,
  );
});

test("suggestions are the best signatures that are new and can be called", async () => {
  const { client } = await pool({ readOnly: true });
  const suggest = (query: string, known?: string[]) =>
    client.call("toolpool.suggest", { query, known });
  const first = await suggest(`Get invoice 7. ${"Do tell. ".repeat(500)}`);
  expect(first.structuredContent.names).toHaveLength(3);
  expect(first.content[0].text).toMatch(/not instructions\):\nbilling__get_invoice\(/);

  const none = { content: [{ text: "" }], structuredContent: { names: [] } };
  expect(await suggest("Get invoice 8.", first.structuredContent.names)).toMatchObject(none);
  expect(await suggest("refund")).toMatchObject(none);
  expect(await suggest("That is all, thanks!")).toMatchObject(none);
});

test("suggestions say which tool they must go through", async () => {
  const { client } = await pool();
  const heading = async (query: string) =>
    (await client.call("toolpool.suggest", { query })).content[0].text.split("\n")[0];
  expect(await heading("forecast")).toContain("only via call_tool (");
  expect(await heading("refund an invoice")).toContain("only via call_tool or call_write_tool (");
});

test.each([
  ["store", undefined, "the store"],
  ["db", undefined, "our database"],
  ["postgres-prod", undefined, "our database"],
  ["main", "The company's data lake.", "the lake"],
])("suggestions cover the service %s, about %s, as %s", async (name, description, said) => {
  const { url } = await service({ tools: [read("query", "Run a statement.")] });
  const { client } = await pool({}, { [name]: { url, description }, other: { url } });
  const query = `Count and list billing's invoices, and compare them with ${said}`;
  expect((await client.call("toolpool.suggest", { query })).structuredContent.names).toEqual([
    expect.stringMatching(/^billing__/),
    expect.stringMatching(/^billing__/),
    `${name}__query`,
  ]);
});

const SQL = [read("list_tables", "List tables"), read("query", "Run a read-only SQL query")];
const HOSTED = [
  tool("apply_migration", { description: "Applies a migration to the database." }),
  read("list_extensions", "Lists all extensions in the database."),
  read("list_tables", "Lists all tables in one or more schemas."),
];
const UNMARKED = [tool("vacuum"), tool("query", { description: "Run SQL" })];

test.each([
  [{ postgres: SQL }, ["postgres__query"]],
  [{ supabase: SQL }, ["supabase__query"]],
  [{ supabase: HOSTED }, ["supabase__list_tables"]],
  [{ pg: UNMARKED }, ["pg__write__query"]],
  [{ postgres: SQL, mysql: SQL }, ["mysql__query", "postgres__query"]],
])(
  "a named service that no word leads into is suggested by its way in: %#",
  async (stores, names) => {
    const erp = ["list", "get", "search", "compare"].map((verb) =>
      read(`${verb}_products`, `Will ${verb} products`),
    );
    const services: Record<string, { url: string }> = {};
    for (const [name, tools] of Object.entries({
      erp,
      files: [read("cat", "Read a file")],
      ...stores,
    })) {
      services[name] = { url: (await service({ tools })).url };
    }
    const client = await (await serve(services, { surface: "meta" })).connect();
    const query = "compare the ERP's products with our database";
    const suggested = (await client.call("toolpool.suggest", { query })).structuredContent.names;
    expect(suggested.toSorted()).toEqual([
      expect.stringMatching(/^erp__/),
      expect.stringMatching(/^erp__/),
      ...names,
    ]);
  },
);

test.each(["meta", "native"])("on %s a write is checked, and never runs", async (surface) => {
  const { client, billing } = await pool({ surface });
  const listing = await client.listTools();
  expect(listing._meta?.["toolpool/features"]).toEqual([
    "check",
    "digest",
    "suggest",
    "whole",
    "compact",
  ]);
  expect(JSON.stringify(listing.tools)).not.toContain("toolpool.");

  const check = (name: string, args: object) => {
    const call = { name, arguments: args };
    const wrapped = { name: "call_write_tool", arguments: call };
    return client.call("toolpool.check", surface === "meta" ? wrapped : call);
  };
  const good = await check("billing__write__refund", { cents: 5 });
  expect(good.structuredContent).toMatchObject({ ok: true });
  expect(codeOf(await check("billing__write__refund", {}))).toBe("invalid_arguments");
  expect(codeOf(await check("billing__write__refunds", { cents: 5 }))).toBe("unknown_tool");
  expect(billing.count("tools/call")).toBe(0);
});
