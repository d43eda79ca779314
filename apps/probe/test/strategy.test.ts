import { expect, test } from "vitest";
import { Strategy } from "../src/matrix/strategy.ts";
import { total } from "../src/matrix/tasks.ts";
import { lookupCost } from "../src/own/lookup-cost.ts";
import { compareWithTargets } from "../src/report/targets.ts";
import { cellOf } from "./helpers.ts";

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

test("the model selects only by a shape that it was shown", () => {
  const after = (sample: object) => {
    const { steps } = total(shown("stock__list_orders({ id: string })"), 1, "acme");
    steps.next([]);
    return steps.next([{ truncated: true, resultId: "r", text: "", sample }]).value;
  };
  expect(after({ rows: [{ amount: 1 }] })).toMatchObject([
    { input: { select: "sum(rows[].amount)" } },
  ]);
  expect(() => after({ rows: [] })).toThrow("No list of amounts was shown");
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

test("a target is met or missed by its ratio", () => {
  const [direct, pool] = [cellOf("direct", "direct", 40), cellOf("tools", "fixed", 40)];
  pool.tasks.cold.counts.inputTokens = 2520;
  expect(compareWithTargets([direct, pool]).rows.map((row) => row.join(" | "))).toEqual([
    "Tokens, first lookup | 40 | 2520 | direct | 5040 | 0.50 | ≤ 0.7: met",
    "Tokens, two lookups together | 40 | 7560 | direct | 10080 | 0.75 | ≤ 0.7: missed",
    "Model calls, first lookup | 40 | 3 | direct | 3 | 1.00 | ≤ 1: met",
    "Tokens, large result | 40 | 5040 | direct | 5040 | 1.00 | ≤ 0.3: missed",
  ]);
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
