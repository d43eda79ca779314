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
