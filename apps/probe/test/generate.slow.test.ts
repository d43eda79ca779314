import { generateCatalog } from "@fixtures/services/catalog";
import { estimateTokens } from "@internal/probe";
import { expect, test } from "vitest";
import { jsonBytes } from "../src/statistics.ts";

const toolsOf = (count: number, seed = 1) =>
  generateCatalog(count, seed).flatMap(({ tools }) => tools);

test.for([1, 2])("with seed %i, tools are as large as public servers' tools", (seed) => {
  const sizes = toolsOf(5000, seed)
    .map(jsonBytes)
    .toSorted((a, b) => a - b);
  for (const [quantile, bytes] of [
    [0.5, 460],
    [0.9, 1200],
    [0.99, 4000],
  ]) {
    const ratio = sizes[quantile * sizes.length] / bytes;
    expect(ratio).toBeGreaterThan(0.9);
    expect(ratio).toBeLessThan(1.1);
  }
});

test.for([10, 41, 1001, 5000])("a catalog of %i has that many distinct names", (count) => {
  const names = toolsOf(count).map(({ name }) => name);
  expect([names.length, new Set(names).size]).toEqual([count, count]);
});

test("the seed alone decides a catalog, and a larger one only adds to it", () => {
  expect(toolsOf(100)).toEqual(expect.arrayContaining(toolsOf(40)));
  expect(toolsOf(40, 2)).not.toEqual(toolsOf(40));
});

test("a random id does not change a token count", () => {
  const counts = Array.from({ length: 50 }, () => estimateTokens(`id: ${crypto.randomUUID()}`));
  expect(new Set(counts).size).toBe(1);
});

test("a tokenizer's special token in tool text is counted as text", () => {
  expect(estimateTokens("<|endoftext|>")).toBeGreaterThan(1);
});
