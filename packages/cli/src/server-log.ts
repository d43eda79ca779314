import { destination, type Logger, pino } from "pino";

/** JSON lines on stderr. Those of one turn of the event loop share a write, since each call has one. */
export function serverLog(): Logger {
  const stderr = destination({ fd: 2, sync: true });
  let pending = "";
  function flush(): void {
    if (pending) stderr.write(pending);
    pending = "";
  }
  process.on("exit", flush);
  const write = (line: string) => {
    if (!pending) setImmediate(flush);
    pending += line;
  };
  return pino({ base: null }, { write });
}
