import type { Writable } from "node:stream";
import { type Logger, pino } from "pino";

const MAX_UNWRITTEN_BYTES = 8 * 1024 ** 2;

/** A pino logger that also counts the lines that it could not write. */
export type ServerLog = Logger & { readonly lostLines: () => number };

/**
 * JSON lines on stderr. Calls never wait for it: while its reader stalls or its disk is full, lines
 * are dropped, and the next line that can be written says how many.
 */
export function serverLog(out: Writable = process.stderr): ServerLog {
  // Those of one turn of the event loop share a write, since each call has a line.
  let pending: string[] = [];
  let lost = 0;
  let unreported = 0;

  function flush(): void {
    const lines = pending;
    if (lines.length === 0) return;
    pending = [];
    if (out.writableLength > MAX_UNWRITTEN_BYTES) return lose(lines.length, 0);
    const earlier = unreported;
    unreported = 0;
    // It starts on a new line, since a full disk may have taken half of one.
    const report = earlier > 0 ? `\n${JSON.stringify(lossReport(earlier))}\n` : "";
    out.write(
      Buffer.from(report + lines.join("")),
      (error) => error && lose(lines.length, earlier),
    );
  }

  function lose(count: number, earlier: number): void {
    lost += count;
    unreported += count + earlier;
  }

  // Each write's own callback hears of the error.
  out.on("error", () => {});
  process.on("exit", flush);
  const write = (line: string) => {
    if (pending.push(line) === 1) setImmediate(flush);
  };
  return Object.assign(pino({ base: null }, { write }), { lostLines: () => lost });
}

function lossReport(lostLines: number): object {
  return { level: 40, time: Date.now(), lostLines, msg: "Log lines were lost: stderr took none" };
}
