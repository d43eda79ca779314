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
  const newRound = () => ({ opened: Promise.withResolvers<void>(), arrived: 0 });
  let current = newRound();
  return async () => {
    const round = current;
    const open = () => {
      round.opened.resolve();
      if (current === round) current = newRound();
    };
    const position = ++round.arrived;
    if (position === 1) setTimeout(open, GIVE_UP_MS);
    if (position === all) open();
    await round.opened.promise;
    await sleep((all - position) * RELEASE_GAP_MS);
  };
}
