import { setTimeout as sleep } from "node:timers/promises";

export const SESSIONS_AT_ONCE = 3;
export const CALLS_AT_ONCE = 4;
/** The services hold a call for an id that starts with this. */
export const HELD = "held-";

// Reached only when something on the way allows fewer calls at once.
const GIVE_UP_MS = 10_000;
const RELEASE_GAP_MS = 5;

/**
 * Holds the concurrent task's calls until all have arrived, then lets the last go first. So they
 * overlap and are answered out of order, however slow the machine is.
 */
export function createGate(): () => Promise<void> {
  const all = SESSIONS_AT_ONCE * CALLS_AT_ONCE;
  const opened = Promise.withResolvers<void>();
  let arrived = 0;
  return async () => {
    const position = ++arrived;
    if (position === 1) setTimeout(opened.resolve, GIVE_UP_MS);
    if (position === all) opened.resolve();
    await opened.promise;
    await sleep(Math.max(0, all - position) * RELEASE_GAP_MS);
  };
}
