const BEAT_MS = 1000;
const FROZEN_AFTER_MS = 3000;

let freezes = 0;
let lastBeat: number | undefined;

/**
 * How often this process has stood still since the first call, as a serverless host makes it do
 * between requests. The answer does not depend on whether a timer fires first after the thaw.
 *
 * @example const before = freezeCount(); await nextRequest(); freezeCount() > before
 */
export function freezeCount(): number {
  // The wall clock, since the monotonic one may stand still with the machine.
  const now = Date.now();
  if (lastBeat === undefined) setInterval(freezeCount, BEAT_MS).unref();
  else if (Math.abs(now - lastBeat) > FROZEN_AFTER_MS) freezes += 1;
  lastBeat = now;
  return freezes;
}
