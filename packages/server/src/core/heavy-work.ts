import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

// Less than this is parsed or written out in a few milliseconds.
export const HEAVY_BYTES = 256 * 1024;
const SLICE_MS = 4;
// After each heavy step, the event loop is left to small calls for a part of the time that it took.
const REST_SHARE = 0.25;
const LONGEST_REST_MS = 50;

// There is one event loop, however many servers the process has.
let queue: Promise<unknown> = Promise.resolve();

export function isHeavy(bytes: number): boolean {
  return bytes >= HEAVY_BYTES;
}

/**
 * Runs a step that cannot be divided, such as parsing `bytes` of JSON. Heavy steps run one at a
 * time with a rest between them, so a small call waits for one of them at most.
 */
export async function inTurn<T>(bytes: number, step: () => T): Promise<T> {
  if (!isHeavy(bytes)) return step();
  let startedAt = 0;
  const done = queue
    .then(() => nextTurn())
    .then(() => {
      startedAt = performance.now();
      return step();
    });
  const rest = () => sleep(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_SHARE));
  queue = done.then(rest, rest);
  return done;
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
