import { addAbortListener } from "node:events";

/**
 * The work's value, or `undefined` once `ms` have passed. The work goes on either way.
 *
 * @example const tools = (await within(500, listing)) ?? [];
 */
export async function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  const timeUp = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => timeUp.resolve(undefined), ms);
  try {
    return await Promise.race([work, timeUp.promise]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * The work's value, or a rejection with the signal's reason. The work goes on either way.
 *
 * @example const token = await untilAborted(getToken(), request.signal);
 */
export async function untilAborted<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return work;
  const aborted = Promise.withResolvers<never>();
  const listener = addAbortListener(signal, () => aborted.reject(signal.reason));
  try {
    return await Promise.race([work, aborted.promise]);
  } finally {
    listener[Symbol.dispose]();
  }
}
