import { randomBytes, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { NO_REDIS, REDIS_URL, tempDir } from "@fixtures/harness";
import { redisStore } from "@toolpool/store-redis";
import { afterAll, beforeEach, describe, expect, test } from "vitest";
import type { Store } from "../src/index.ts";
import { createSqliteStore } from "../src/store/sqlite-store.ts";

const MAX_BYTES = 300_000;
const dir = await tempDir();
afterAll(() => dir[Symbol.asyncDispose]());
const LONG = 600_000;
const stores: Record<string, () => Store> = {
  SQLite: () => createSqliteStore(undefined, MAX_BYTES),
  "SQLite file": () => createSqliteStore(`${dir.path}/${randomUUID()}`, MAX_BYTES),
  Redis: () =>
    redisStore({ url: REDIS_URL ?? "", prefix: randomUUID(), maxStoredBytes: MAX_BYTES }),
};

describe.each(Object.entries(stores))("the %s store", (kind, create) => {
  let store: Store;
  beforeEach(({ skip }) => {
    skip(kind === "Redis" && !REDIS_URL, NO_REDIS);
    store = create();
    return () => store.close();
  });

  test("gives back any slice of any bytes", async () => {
    const bytes = randomBytes(200_000);
    await store.putResult("k", bytes, LONG);
    for (const [offset, length] of [
      [0, 1],
      [65_535, 2],
      [1, 2 ** 31],
      [199_999, 9],
      [200_000, 9],
      [900_000, 9],
    ] as const) {
      const slice = await store.readResult("k", offset, length);
      expect(slice?.totalBytes).toBe(200_000);
      expect(slice?.bytes.equals(bytes.subarray(offset, offset + length))).toBe(true);
    }
    expect(await store.readResult("other", 0, 1)).toBeUndefined();
  });

  test("says how many bytes of results it holds", async () => {
    expect(await store.usage?.()).toMatchObject({ resultBytes: 0 });
    await store.putResult("k", randomBytes(1234), LONG);
    expect(await store.usage?.()).toMatchObject({ resultBytes: 1234 });
  });

  test("drops the oldest results to make room, and never a value", async () => {
    await store.set("a", "kept", LONG);
    for (const key of ["a", "b", "c", "c", "d"])
      await store.putResult(key, Buffer.alloc(100_000), LONG);
    await expect(store.putResult("e", Buffer.alloc(MAX_BYTES + 1), LONG)).rejects.toThrow(
      /maxStoredBytes/,
    );
    const kept = await Promise.all(
      ["a", "b", "c", "d", "e"].map(async (key) => !!(await store.readResult(key, 0, 1))),
    );
    expect(kept).toEqual([false, true, true, true, false]);
    expect(await store.get("a")).toBe("kept");
  });

  const kept = async (...keys: string[]) => {
    const found = await Promise.all(keys.map((key) => store.readResult(key, 0, 1)));
    return keys.filter((_key, index) => found[index]).join(" ");
  };

  test("drops by age, however long each would have lasted", async () => {
    await store.putResult("a", Buffer.alloc(100_000), 10 * LONG);
    for (const key of ["b", "c", "d"]) await store.putResult(key, Buffer.alloc(100_000), LONG);
    expect(await kept("a", "b", "c", "d")).toBe("b c d");
  });

  test("takes room from the heaviest agent's heaviest person", async () => {
    const put = (key: string, agent: string, person?: string) =>
      store.putResult(key, Buffer.alloc(60_000), LONG, { agent, person });
    await put("quiet", "a");
    await put("colleague", "b", "ada");
    for (const key of ["1", "2", "3", "4", "5"]) await put(key, "b", "bob");
    await put("later", "a");
    expect(await kept("quiet", "colleague", "1", "2", "3", "4", "5", "later")).toBe(
      "quiet colleague 4 5 later",
    );
  });

  test("refuses a huge result that would push another's out, and loses nothing", async () => {
    await store.putResult("quiet", Buffer.alloc(60_000), LONG, { agent: "a" });
    await store.putResult("own", Buffer.alloc(1), LONG, { agent: "b" });
    const huge = store.putResult("huge", Buffer.alloc(250_000), LONG, { agent: "b" });
    await expect(huge).rejects.toThrow(/others need that room/);
    expect(await kept("quiet", "own", "huge")).toBe("quiet own");
  });

  test("forgets what has expired, and takes back its room", async () => {
    await store.putResult("old", Buffer.alloc(100_000), LONG);
    await store.putResult("k", Buffer.alloc(200_000), 1);
    await store.set("k", "v", 1);
    await store.count("k", 1);
    await sleep(20);
    expect([await store.readResult("k", 0, 1), await store.get("k")]).toEqual([
      undefined,
      undefined,
    ]);
    expect(await store.setIfAbsent("k", "again", LONG)).toBe(true);
    expect((await store.count("k", LONG)).count).toBe(1);
    await store.putResult("new", Buffer.alloc(200_000), LONG);
    expect(await store.readResult("old", 0, 1)).toBeDefined();
  });

  test("lets one of many racers claim a key", async () => {
    const key = "any text: 😀 \r\n*";
    const won = await Promise.all(
      Array.from({ length: 50 }, (_, n) => store.setIfAbsent(key, `é${n}`, LONG)),
    );
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await store.get(key)).toBe(`é${won.indexOf(true)}`);
    await store.delete(key);
    expect(await store.get(key)).toBeUndefined();
  });

  test("counts each key by itself", async () => {
    const counts = await Promise.all(["a", "a", "b", "a"].map((key) => store.count(key, LONG)));
    expect(counts.map(({ count }) => count)).toEqual([1, 2, 1, 3]);
    expect(counts.every(({ endsInMs }) => endsInMs > LONG / 2 && endsInMs <= LONG + 1)).toBe(true);
  });
});

test("a bad Redis URL is refused without being quoted", () => {
  expect(() => redisStore({ url: "http://:s3cret@host" })).toThrow(
    /^"url" must be a redis:\/\/ or rediss:\/\/ URL\.$/,
  );
});
