import { expect, test } from "vitest";
import { HEAVY_BYTES, inTurn, inTurns } from "../src/core/heavy-work.ts";

test("a lighter step passes a queue of heavy ones, which keep their order", async () => {
  const order: string[] = [];
  const step = (name: string, weight: number) =>
    inTurn(weight * HEAVY_BYTES, () => order.push(name));
  await Promise.all([step("a", 100), step("b", 100), step("light", 1)]);
  expect(order).toEqual(["light", "a", "b"]);
});

test("a stream of lighter steps does not hold a heavy one back for ever", async () => {
  let passed = 0;
  const heavy = inTurn(4 * HEAVY_BYTES, () => passed);
  for (; passed < 10; passed++) await inTurn(HEAVY_BYTES, () => {});
  expect(await heavy).toBeLessThanOrEqual(4);
});

test("a step that throws fails alone", async () => {
  const failing = inTurn(HEAVY_BYTES, () => JSON.parse("{"));
  const next = inTurn(HEAVY_BYTES, () => "ran");
  await expect(failing).rejects.toThrow(SyntaxError);
  expect(await next).toBe("ran");
});

test("work that can stop lets a lighter step in before it ends", async () => {
  let hasPassed = false;
  function* untilPassed() {
    void inTurn(HEAVY_BYTES, () => (hasPassed = true));
    while (!hasPassed) yield;
    return "ended";
  }
  expect(await inTurns(100 * HEAVY_BYTES, untilPassed())).toBe("ended");
});

test("a burst of middling steps is spread over turns, and a small step never waits", async () => {
  let ran = 0;
  const burst = Array.from({ length: 50 }, () => inTurn(HEAVY_BYTES / 2, () => (ran += 1)));
  expect(await inTurn(100, () => ran)).toBe(8);
  await Promise.all(burst);
  expect(ran).toBe(50);
});
