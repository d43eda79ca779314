import { fail, startEndpoint } from "@fixtures/services";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createInstructionsCache } from "../src/index.ts";

const MINUTE = 60_000;

/** Numbers its answers, so that a copy shows which request it came from. */
async function startGuide() {
  const state = { isDown: false, isSilent: false, gate: Promise.resolve(), served: 0 };
  const endpoint = await startEndpoint(async ({ id }) => {
    await state.gate;
    if (state.isDown) return fail(503);
    const result = state.isSilent ? {} : { instructions: `copy ${++state.served}` };
    return Response.json({ jsonrpc: "2.0", id, result });
  });
  const hold = () => {
    const { promise, resolve } = Promise.withResolvers<void>();
    state.gate = promise;
    return resolve;
  };
  return Object.assign(endpoint, { state, hold, asked: () => endpoint.count("server/discover") });
}

const pass = (ms: number) => vi.setSystemTime(Date.now() + ms);
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"] }));
afterEach(() => void vi.useRealTimers());

test.each([
  [undefined, 10 * MINUTE],
  [1234, 1234],
])("with ttlMs %s a success is kept for %d ms", async (ttlMs, keptFor) => {
  await using guide = await startGuide();
  const cache = createInstructionsCache({ ttlMs });
  const { url } = guide;

  expect(await cache.get({ url })).toBe("copy 1");
  pass(keptFor - 1);
  expect(await cache.get({ url })).toBe("copy 1");
  pass(1);
  expect(await cache.get({ url })).toBe("copy 2");
});

test("having no guidance is a success: it replaces the last copy, and is kept", async () => {
  await using guide = await startGuide();
  const cache = createInstructionsCache();
  await cache.get({ url: guide.url });
  guide.state.isSilent = true;
  pass(10 * MINUTE);

  expect(await cache.get({ url: guide.url })).toBeUndefined();
  pass(9 * MINUTE);
  expect(await cache.get({ url: guide.url })).toBeUndefined();
  expect(guide.asked()).toBe(2);
});

test("each scope has its own copy", async () => {
  await using guide = await startGuide();
  const cache = createInstructionsCache();
  const copies = [];
  for (const scope of ["a", "b", undefined, "a"])
    copies.push(await cache.get({ url: guide.url, scope }));
  expect(copies).toEqual(["copy 1", "copy 2", "copy 3", "copy 1"]);
});

test("a failed refresh keeps the last copy, reports why, and waits 30 s", async () => {
  await using guide = await startGuide();
  const onError = vi.fn();
  const cache = createInstructionsCache({ onError });
  const { url } = guide;
  await cache.get({ url });
  guide.state.isDown = true;
  pass(10 * MINUTE);

  expect(await cache.get({ url })).toBe("copy 1");
  expect(onError.mock.calls).toMatchObject([
    [{ code: "http_error", status: 503 }, { url: `${url}/` }],
  ]);
  pass(30_000);
  expect(await cache.get({ url })).toBe("copy 1");
  guide.state.isDown = false;
  pass(29_999);
  expect(await cache.get({ url })).toBe("copy 1");
  expect(guide.asked()).toBe(3);
  pass(1);
  expect(await cache.get({ url })).toBe("copy 2");
});

test("an endpoint that fails borrows nothing, and other endpoints keep their own clocks", async () => {
  await using sick = await startGuide();
  await using well = await startGuide();
  const cache = createInstructionsCache({ ttlMs: 10_000, onError() {} });
  sick.state.isDown = true;

  expect(await cache.get({ url: well.url })).toBe("copy 1");
  expect(await cache.get({ url: sick.url })).toBeUndefined();
  pass(10_000);
  expect(await cache.get({ url: well.url })).toBe("copy 2");
  expect(await cache.get({ url: sick.url })).toBeUndefined();
  expect(sick.asked()).toBe(1);
});

test.each([
  ["without a callback", undefined],
  ["when the callback throws", () => Promise.reject(new Error("faulty"))],
])("warns %s", async (_name, onError) => {
  await using guide = await startGuide();
  guide.state.isDown = true;
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});

  expect(await createInstructionsCache({ onError }).get({ url: guide.url })).toBeUndefined();
  await expect.poll(() => warn.mock.calls).toEqual([[expect.stringContaining("HTTP 503")]]);
});

test("concurrent askers share one request, which outlives the one that began it", async () => {
  await using guide = await startGuide();
  const release = guide.hold();
  const cache = createInstructionsCache();
  const cancel = new AbortController();
  const first = cache.get({ url: guide.url, signal: cancel.signal });
  const others = Array.from({ length: 50 }, () => cache.get({ url: guide.url }));
  await expect.poll(guide.asked).toBe(1);

  cancel.abort(new Error("cancelled"));
  await expect(first).rejects.toThrow("cancelled");
  release();
  expect(new Set(await Promise.all(others))).toEqual(new Set(["copy 1"]));
  expect(guide.asked()).toBe(1);
});

test("when every asker cancels the request ends, and no wait starts", async () => {
  await using guide = await startGuide();
  const release = guide.hold();
  const onError = vi.fn();
  const cache = createInstructionsCache({ onError });
  const cancel = new AbortController();
  const asking = cache.get({ url: guide.url, signal: cancel.signal });
  await expect.poll(guide.asked).toBe(1);

  cancel.abort(new Error("cancelled"));
  await expect(asking).rejects.toThrow("cancelled");
  await expect.poll(() => guide.requests[0]?.signal.aborted).toBe(true);
  release();
  expect(await cache.get({ url: guide.url })).toBe("copy 2");
  expect(onError).not.toHaveBeenCalled();
  await expect(cache.get({ url: guide.url, signal: cancel.signal })).rejects.toThrow("cancelled");
});

test("past maxEntries the least recently used entry goes", async () => {
  await using guide = await startGuide();
  const cache = createInstructionsCache({ maxEntries: 2 });
  const copies = [];
  for (const scope of ["a", "b", "a", "c", "a", "b"])
    copies.push(await cache.get({ url: guide.url, scope }));
  expect(copies).toEqual(["copy 1", "copy 2", "copy 1", "copy 3", "copy 1", "copy 4"]);
});

test.each([{ ttlMs: -1 }, { ttlMs: NaN }, { maxEntries: 0 }])("refuses %o", (options) => {
  expect(() => createInstructionsCache(options)).toThrow(/must be a number/);
});
