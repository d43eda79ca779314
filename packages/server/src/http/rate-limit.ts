import { createMemoryCounter } from "../store/memory-counter.ts";
import type { Store } from "../store/store.ts";
import { refusal } from "./refusal.ts";

/** Counts one request, and gives its refusal if the agent is over its rate. */
export type LimitRate = (agent: string, perMinute: number) => Promise<Response | undefined>;

const WINDOW_MS = 60_000;

export function createRateLimit(store: Store): LimitRate {
  // While a shared store is down each replica counts alone, so reads go on and stay bounded.
  const countAlone = createMemoryCounter();
  return async (agent, perMinute) => {
    const key = `rate:${agent}`;
    const { count, endsInMs } = await store
      .count(key, WINDOW_MS)
      .catch(() => countAlone(key, WINDOW_MS));
    if (count <= perMinute) return undefined;
    const seconds = Math.max(1, Math.ceil(endsInMs / 1000));
    return refusal(
      "rate_limited",
      `This agent is over its ${perMinute} requests a minute, so nothing ran. Try again in ${seconds} s, or raise "requestsPerMinute".`,
      { "retry-after": String(seconds) },
    );
  };
}
