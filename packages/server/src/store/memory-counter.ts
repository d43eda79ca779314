import type { Count } from "./store.ts";

/** `Store.count` for one process. Its keys are agents' names, so it stays small. */
export function createMemoryCounter(): (key: string, windowMs: number) => Count {
  const windows = new Map<string, { count: number; endsAt: number }>();
  return (key, windowMs) => {
    const now = performance.now();
    let window = windows.get(key);
    if (!window || window.endsAt <= now) {
      window = { count: 0, endsAt: now + windowMs };
      windows.set(key, window);
    }
    window.count += 1;
    return { count: window.count, endsInMs: Math.ceil(window.endsAt - now) };
  };
}
