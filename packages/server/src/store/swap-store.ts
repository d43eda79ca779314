import { setTimeout as sleep } from "node:timers/promises";
import type { SwapStore } from "@internal/oauth";
import type { Store } from "./store.ts";

/** How long a process that dies in mid-swap holds up others. */
const LOCK_MS = 10_000;
const POLL_MS = 20;

/**
 * Compare-and-swap on a `Store`, which has none of its own: each swap holds a short lock. A value
 * lasts for `ttlMs` from its last change.
 *
 * @example await swapStore(store, 60_000).replace("key", undefined, "first") // true
 */
export function swapStore(store: Store, ttlMs: number): SwapStore {
  /** Gives the time until which the lock is surely ours. */
  async function lock(lockKey: string): Promise<number> {
    const giveUpAt = performance.now() + 2 * LOCK_MS;
    for (let now = performance.now(); now < giveUpAt; now = performance.now()) {
      if (await store.setIfAbsent(lockKey, "1", LOCK_MS)) return now + LOCK_MS / 2;
      await sleep(POLL_MS);
    }
    throw Object.assign(new Error("The key stays locked."), { code: "STORE_BUSY" });
  }

  return {
    get: (key) => store.get(key),
    async replace(key, expected, next) {
      const lockKey = `${key}:lock`;
      const oursUntil = await lock(lockKey);
      try {
        if ((await store.get(key)) !== expected) return false;
        if (performance.now() > oursUntil) {
          throw Object.assign(new Error("The lock may have ended."), { code: "STORE_TOO_SLOW" });
        }
        await (next === undefined ? store.delete(key) : store.set(key, next, ttlMs));
        return true;
      } finally {
        // A lock that stays behind ends by itself, and must not hide a swap that was made.
        if (performance.now() <= oursUntil) await store.delete(lockKey).catch(() => {});
      }
    },
  };
}
