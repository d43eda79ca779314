import { expect, test } from "vitest";
import { Strategy } from "../src/matrix/strategy.ts";
import { lookup, readAll, total } from "../src/matrix/tasks.ts";
import { lookupCost } from "../src/own/lookup-cost.ts";
import { listOf, recordOf } from "../src/truth.ts";

const tools = ["search_tools", "call_tool", "read_result"].map((name) => ({
  name: `pool__${name}`,
}));
const shown = (content: string) =>
  new Strategy("tools", 3, () => ({ tools, prompt: [{ role: "user", content }] }));

test.each([
  ["stock__list_orders({ id: string }) // Lists.", "pool__call_tool"],
  ["stock__list_orders: Lists.", "pool__search_tools"],
  ["stock__list_orders_by_day({ id: string })", "pool__search_tools"],
])("shown %j, the model first calls %s", (text, name) => {
  expect(total(shown(text), 1, "acme").steps.next([]).value).toMatchObject([{ name }]);
});

const ORDERS = "stock__list_orders({ id: string })";

test("the model selects only by names that it was shown", () => {
  const after = (outline: string) => {
    const { steps } = total(shown(ORDERS), 1, "acme");
    steps.next([]);
    return steps.next([outline]).value;
  };
  expect(after('{"resultId":"r-1","sample":{"records":[{"amount":1}]}}')).toMatchObject([
    { input: { id: "r-1", select: "sum(records[].amount)" } },
  ]);
  expect(after("{resultId: r-1, shape: {records: object[]}}")).toMatchObject([
    { input: { id: "r-1", select: "keys(records[0])" } },
  ]);
  expect(() => after("{resultId: r-1}")).toThrow("records is not in");
  expect(() => after("{records: [{amount: 1}]}")).toThrow("is not in");
});

test("the model answers only with a value that is in its input, in any form", () => {
  const { amount } = recordOf(1, "get_invoice", "in-1");
  const after = (result: string) => {
    const { steps } = lookup(shown("billing__get_invoice({ id: string })"), 1, "invoice", ["in-1"]);
    steps.next([]);
    return steps.next([result]).value;
  };
  expect(after(`id,amount\nin-1,${amount}`)).toBe(`in-1: ${amount}`);
  expect(() => after(`id,amount\nin-1,${amount}0`)).toThrow(`${amount} is not in`);
});

test("pages that are tables are read to the end, and a lost row is noticed", () => {
  const rows = listOf(1, "list_orders", "acme").records.map((row) => Object.values(row).join());
  const reads = (secondStart: number) => {
    const { steps, truth } = readAll(shown(ORDERS), 1, "acme");
    steps.next([]);
    steps.next(["{resultId: r-1, nextOffset: 0}"]);
    const call = steps.next([`${rows.slice(0, 400).join("\n")}\n\n(nextOffset: 9000)`]).value;
    expect(call).toMatchObject([{ input: { id: "r-1", offset: 9000 } }]);
    return steps.next([rows.slice(secondStart).join("\n")]).value === truth;
  };
  expect(reads(400)).toBe(true);
  expect(() => reads(401)).toThrow("acme-400 was not read");
});

test("a suggestion that hits saves a model call, and one that misses is paid for in each", () => {
  const query = { query: "find it", expected: ["crm__find"], source: undefined };
  const reply = (...signed: string[]) => ({
    hits: signed,
    signed,
    text: " word".repeat(100),
    unavailable: [],
  });
  const [hit, miss] = [reply("crm__find"), reply("crm__other")];
  const cost = (replies: any) => lookupCost(1000, query, replies);
  const plain = cost({ first: hit });
  expect(plain.modelCalls).toBe(3);
  expect(cost({ first: hit, suggestion: hit }).modelCalls).toBe(2);
  expect(cost({ first: miss, second: hit }).modelCalls).toBe(4);
  expect(cost({ first: hit, suggestion: miss }).inputTokens).toBe(plain.inputTokens + 300);
});

test.for([
  ["direct", 3, { query: "list orders", limit: 3 }],
  ["direct+code", 1, { query: "list orders", limit: 1 }],
  ["meta", 3, { query: "list orders", limit: 3 }],
  ["tools", 1, { query: "list orders" }],
  ["direct", 10, { query: "list orders" }],
] as const)("on %s, a model that wants %i hits searches with %j", ([surface, hits, input]) => {
  const strategy = new Strategy(surface, hits, () => ({ tools, prompt: [] }));
  expect(total(strategy, 1, "acme").steps.next([]).value).toEqual([
    { name: expect.stringContaining("search"), input },
  ]);
});
