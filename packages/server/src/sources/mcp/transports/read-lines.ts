import type { Readable } from "node:stream";

const NEWLINE = 0x0a;
// Past this many lines in one chunk the writer is made to wait, or it would take all our time.
const FLOOD_LINES = 500;
const FLOOD_PAUSE_MS = 50;

/** Calls `onLine` for each line. One past `maxBytes` is reported to `onExcess` and skipped. */
export function readLines(
  stream: Readable,
  maxBytes: number,
  onLine: (line: string) => void,
  onExcess: () => void = () => {},
): void {
  // Not node:readline, which has no bound and also breaks at U+2028, a legal character in JSON.
  let pieces: Buffer[] = [];
  let size = 0;
  const add = (piece: Buffer) => {
    const wasWithin = size <= maxBytes;
    size += piece.length;
    if (size <= maxBytes) pieces.push(piece);
    else if (wasWithin) onExcess();
  };
  const endLine = () => {
    const line = size <= maxBytes ? Buffer.concat(pieces).toString().trim() : "";
    pieces = [];
    size = 0;
    if (line) onLine(line);
  };

  stream.on("data", (chunk: Buffer) => {
    let start = 0;
    let lines = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      endLine();
      start = end + 1;
      lines += 1;
    }
    add(chunk.subarray(start));
    if (lines > FLOOD_LINES) {
      stream.pause();
      setTimeout(() => stream.resume(), FLOOD_PAUSE_MS);
    }
  });
  stream.on("end", endLine);
}
