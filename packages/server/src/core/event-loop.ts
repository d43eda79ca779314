import type { Readable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

// Less than this is parsed or written out in a few milliseconds.
export const LARGE_BYTES = 256 * 1024;
const SLICE_MS = 2;
const LONGEST_REST_MS = 50;

// A stream that takes longer than this to bring a large part is too slow to hold anyone up.
const BURST_MS = 100;

export function isLarge(bytes: number): boolean {
  return bytes >= LARGE_BYTES;
}

/** A queue whose steps run one at a time, each followed by a rest of half its length. */
function createTurns(): () => Promise<void> {
  let lastTurn: Promise<unknown> = Promise.resolve();
  let restMs = 0;
  return () => {
    const turn = lastTurn.then(() => nextTurn());
    lastTurn = turn.then(async () => {
      const startedAt = performance.now();
      await nextTurn();
      restMs += (performance.now() - startedAt) / 2;
      // No timer is shorter, so the rests of short steps are taken together.
      if (restMs < 1) return;
      await sleep(Math.min(LONGEST_REST_MS, restMs));
      restMs = 0;
    });
    return turn;
  };
}

/**
 * Await this before a long step that only the main thread can do, so that a small call waits for
 * one such step at most. The queue is the process's, since its servers share one event loop.
 */
export const ownTurn: () => Promise<void> = createTurns();

/** `ownTurn` for a large part of a stream. In one queue, a long step would wait behind every stream. */
export const streamTurn: () => Promise<void> = createTurns();

/**
 * Hands on a stream's chunks. The stream waits for its turn after each large part, and for any
 * promise that `onChunk` returns. Not `for await`, which costs several times as much for one chunk.
 */
export function readInTurns(
  stream: Readable,
  onChunk: (chunk: Buffer) => Promise<unknown> | void,
): void {
  let [bytes, burstEndsAt] = [0, 0];
  stream.on("data", (chunk: Buffer) => {
    const now = performance.now();
    if (now > burstEndsAt) [bytes, burstEndsAt] = [0, now + BURST_MS];
    bytes += chunk.length;
    try {
      const wait = onChunk(chunk);
      if (!wait && !isLarge(bytes)) return;
      burstEndsAt = 0;
      stream.pause();
      void Promise.resolve(wait)
        .then(streamTurn)
        .then(() => stream.resume());
    } catch (error) {
      stream.destroy(error as Error);
    }
  });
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
