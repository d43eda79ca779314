type Log = (fields: Record<string, unknown>, message: string) => void;

/** The part of pino's interface that the server uses. */
export interface Logger {
  readonly info: Log;
  readonly warn: Log;
}

export const consoleLogger: Logger = {
  info: () => {},
  warn: (fields, message) => console.warn(`[toolpool] ${message} ${JSON.stringify(fields)}`),
};
