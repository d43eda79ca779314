import { expect, test } from "vitest";
import { cacheBreaks, inputCost } from "../src/matrix/prompt-cache.ts";

const words = (count: number, word = " word") => word.repeat(count);
const TOOLS = [{ name: words(2000) }];
const callOf = (history: string[], system = words(2000), tools = TOOLS) => ({
  tools,
  prompt: [
    { role: "system", content: system },
    ...history.map((content) => ({ role: "user", content })),
  ],
});
const FIRST = callOf([words(2000)]);

test.for([
  ["only adds to it", callOf([words(2000), words(2000)]), 6000, undefined],
  ["rewrites history", callOf([words(2000, " other"), words(2000)]), 4000, "history"],
  ["changes the system text", callOf([words(4000)], words(2000, " other")), 2000, "system text"],
  [
    "changes a tool",
    callOf([words(4000)], undefined, [{ name: words(2000, " other") }]),
    0,
    "tool list",
  ],
] as const)("a second call of 8,000 tokens that %s", ([, second, read, changed]) => {
  const { cachedCost } = inputCost([second], FIRST);
  expect(cachedCost).toBeCloseTo(read * 0.1 + (8000 - read) * 1.25, -2);
  expect(inputCost([FIRST, second]).cachedCost).toBeCloseTo(6000 * 1.25 + cachedCost, -2);

  const turns = [FIRST, second].map((input, n) => ({ message: `Turn ${n}`, inputs: [input] }));
  expect(cacheBreaks(turns)).toEqual(changed ? [`The ${changed} changed at "Turn 1"`] : []);
});

test("a call that is too short to be cached costs its tokens, and saves the next one nothing", () => {
  const short = callOf([], words(1000), []);
  const { inputTokens, cachedCost } = inputCost([short, short]);
  expect(cachedCost).toBe(inputTokens);
  const long = callOf([words(1000)], words(1000), []);
  expect(inputCost([long], short).cachedCost).toBeCloseTo(2000 * 1.25, -2);
});
