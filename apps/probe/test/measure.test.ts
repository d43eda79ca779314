import { expect, test } from "vitest";
import { measureTask } from "../src/matrix/measure.ts";

const turnOf = (ms: number, ...requests: [method: string, from: number, to: number][]) => ({
  ms,
  inputs: [],
  exchanges: requests.map(([method, startedAt, endedAt]) => ({
    hop: "pool",
    method,
    startedAt,
    endedAt,
    replyBytes: 100,
  })),
});

test("one repeat that had to ask again changes the spread, and no count", () => {
  const usual = turnOf(10, ["tools/list", 0, 5]);
  const stalled = turnOf(2000, ["initialize", 0, 5], ["tools/list", 5, 10]);
  const figures = measureTask([stalled, usual, usual]);
  expect(figures.mcpRequests).toEqual({ "tools/list": 1 });
  expect(figures.turnMs).toEqual({ median: 10, min: 10, max: 2000, samples: 3 });
  expect(measureTask([usual, stalled, stalled]).mcpRequests).toHaveProperty("initialize", 1);
});

test("discovery counts overlapping requests once, and leaves out calls", () => {
  const turn = turnOf(100, ["tools/list", 0, 10], ["tools/list", 5, 20], ["tools/call", 30, 90]);
  expect(measureTask([turn]).discoveryMs.median).toBe(20);
});
