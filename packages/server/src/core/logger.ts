import { LRUCache } from "lru-cache";

type Log = (fields: Record<string, unknown>, message: string) => void;

/** The part of pino's interface that the server uses. */
export interface Logger {
  readonly info: Log;
  readonly warn: Log;
  /** How many lines it has failed to write, for `/metrics` and `/status`. */
  readonly lostLines?: () => number;
}

export const consoleLogger: Logger = {
  info: () => {},
  warn: (fields, message) => console.warn(`[toolpool] ${message} ${JSON.stringify(fields)}`),
};

/** Warns once a minute of what would otherwise be logged for each request. */
export function withoutRepeats(logger: Logger): Log {
  const recent = new LRUCache<string, true>({
    max: 100,
    ttl: 60_000,
    ttlResolution: 0,
    perf: { now: () => performance.now() },
  });
  return (fields, message) => {
    const key = JSON.stringify([fields, message]);
    if (recent.has(key)) return;
    recent.set(key, true);
    logger.warn(fields, message);
  };
}
