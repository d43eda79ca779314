import { startEndpoint } from "@fixtures/services";
import { expect, test } from "vitest";
import { measureTask } from "../src/matrix/measure.ts";
import { startTap } from "../src/rig/tap.ts";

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

test("a reply counts the same however long its request's id is", async () => {
  await using pool = await startEndpoint(({ id }) => Response.json({ id }));
  await using tap = await startTap();
  tap.routes.set("/pool/main", pool.url);
  for (const id of [9, 10, 1000]) {
    const body = JSON.stringify({ id, method: "tools/list" });
    await (await fetch(`${tap.url}/pool/main`, { method: "POST", body })).text();
  }
  expect(tap.take().map(({ replyBytes }) => replyBytes)).toEqual([8, 8, 8]);
});
