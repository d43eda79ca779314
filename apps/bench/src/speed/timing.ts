export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** The median time of `count` runs, one after another, in ms. */
export async function p50(count: number, work: (n: number) => Promise<unknown>): Promise<number> {
  const times = [];
  for (let n = 0; n < count; n += 1) {
    const start = performance.now();
    await work(n);
    times.push(performance.now() - start);
  }
  return median(times);
}

export const CALLERS = 16;

/** Runs per second, with `count` runs shared among the callers. */
export async function throughput(
  count: number,
  work: (n: number) => Promise<unknown>,
): Promise<number> {
  let next = 0;
  const start = performance.now();
  const caller = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
  return (1000 * count) / (performance.now() - start);
}
