import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { leastJsonBytes } from "./json.ts";

// Less than this is parsed or written out in a few milliseconds.
export const HEAVY_BYTES = 256 * 1024;
// Lighter steps run at once, but those of this size or more only so many in one turn of the loop.
const MIDDLING_BYTES = 16 * 1024;
const MIDDLING_BYTES_IN_A_TURN = 1024 ** 2;
const SLICE_MS = 4;
// After each heavy step, the event loop is left to small calls for a part of the time that it took.
const REST_SHARE = 0.5;
const LONGEST_REST_MS = 50;

interface Turn {
  /** Its place in the queue: the bytes served so far when it arrived, plus its own. */
  readonly dueAt: number;
  /** Works until about that time, and says whether the work is finished. */
  readonly runUntil: (time: number) => boolean;
}

// There is one event loop, however many servers the process has.
const turns: Turn[] = [];
let servedBytes = 0;
let isServing = false;
let middlingBytes = 0;

export function isHeavy(bytes: number): boolean {
  return bytes >= HEAVY_BYTES;
}

/**
 * Runs a step that cannot be divided, such as parsing `bytes` of JSON. Heavy steps run one at a
 * time with a rest between them, so a small call waits for one of them at most. A lighter step
 * passes heavier ones, but not for ever.
 */
export async function inTurn<T>(bytes: number, step: () => T): Promise<T> {
  if (!mustWait(bytes)) return step();
  return queue(bytes, { next: () => ({ done: true, value: step() }) });
}

/** `inTurn` for work that can stop at each `yield`. A turn then lasts a few milliseconds. */
export async function inTurns<T>(bytes: number, steps: Iterator<void, T>): Promise<T> {
  if (mustWait(bytes)) return queue(bytes, steps);
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}

/** `inTurn` for a step whose cost goes with the size of a value's JSON. */
export function inTurnFor<T>(value: unknown, step: () => T): Promise<T> {
  return inTurn(leastJsonBytes(value, HEAVY_BYTES), step);
}

/** Waits for a turn, for small work that one caller can set off hundreds of times at once. */
export function ownTurn(): Promise<void> {
  return inTurn(HEAVY_BYTES, () => {});
}

function mustWait(bytes: number): boolean {
  if (bytes < MIDDLING_BYTES || isHeavy(bytes)) return isHeavy(bytes);
  if (middlingBytes === 0) {
    setImmediate(() => {
      middlingBytes = 0;
    });
  }
  middlingBytes += bytes;
  return middlingBytes > MIDDLING_BYTES_IN_A_TURN;
}

function queue<T>(bytes: number, steps: Iterator<void, T>): Promise<T> {
  const done = Promise.withResolvers<T>();
  const runUntil = (time: number) => {
    try {
      let step = steps.next();
      while (!step.done && performance.now() < time) step = steps.next();
      if (step.done) done.resolve(step.value);
      return step.done === true;
    } catch (error) {
      done.reject(error);
      return true;
    }
  };
  const dueAt = servedBytes + bytes;
  turns.splice(turns.findLastIndex((turn) => turn.dueAt <= dueAt) + 1, 0, { dueAt, runUntil });
  if (!isServing) void serveTurns();
  return done.promise;
}

async function serveTurns(): Promise<void> {
  isServing = true;
  await nextTurn();
  while (turns.length > 0) {
    const startedAt = performance.now();
    const turn = turns[0] as Turn;
    if (turn.runUntil(startedAt + SLICE_MS)) {
      turns.splice(turns.indexOf(turn), 1);
      servedBytes = Math.max(servedBytes, turn.dueAt);
    }
    // What was waiting for the step runs now, and counts as part of it.
    await nextTurn();
    await sleep(Math.min(LONGEST_REST_MS, (performance.now() - startedAt) * REST_SHARE));
  }
  isServing = false;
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
