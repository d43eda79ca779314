import type { Count } from "./store.ts";

/** `Store.count` for one process. Each new window clears away those that have ended. */
export function createMemoryCounter(): (key: string, windowMs: number) => Count {
  const windows = new Map<string, { count: number; endsAt: number }>();
  return (key, windowMs) => {
    const now = performance.now();
    let window = windows.get(key);
    if (!window || window.endsAt <= now) {
      for (const [oldest, { endsAt }] of windows) {
        if (endsAt > now) break;
        windows.delete(oldest);
      }
      window = { count: 0, endsAt: now + windowMs };
      windows.set(key, window);
    }
    window.count += 1;
    return { count: window.count, endsInMs: Math.ceil(window.endsAt - now) };
  };
}
