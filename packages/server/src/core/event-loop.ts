import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

// Less than this is parsed or written out in a few milliseconds.
export const LARGE_BYTES = 256 * 1024;
const SLICE_MS = 2;
const LONGEST_REST_MS = 50;

// There is one event loop, however many servers the process has.
let lastTurn: Promise<unknown> = Promise.resolve();

export function isLarge(bytes: number): boolean {
  return bytes >= LARGE_BYTES;
}

/**
 * Await this before a long step that only the main thread can do. Such steps then run one at a
 * time, each followed by a rest of half its length, so a small call waits for one of them at most.
 */
export function ownTurn(): Promise<void> {
  const turn = lastTurn.then(() => nextTurn());
  lastTurn = turn.then(async () => {
    const startedAt = performance.now();
    await nextTurn();
    await sleep(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) / 2));
  });
  return turn;
}

/** Visits each item, and lets other work run every few milliseconds. */
export async function inSlices<Item>(
  items: Iterable<Item>,
  visit: (item: Item) => void,
): Promise<void> {
  let sliceEndsAt = performance.now() + SLICE_MS;
  for (const item of items) {
    visit(item);
    if (performance.now() < sliceEndsAt) continue;
    await nextTurn();
    sliceEndsAt = performance.now() + SLICE_MS;
  }
}
