import type { Readable } from "node:stream";

const NEWLINE = 0x0a;
// Past this many lines in one chunk the writer is made to wait, or it would take all our time.
const FLOOD_LINES = 500;
const FLOOD_PAUSE_MS = 50;
const KEPT_BYTES = 256;

/** What is kept of a line that is past the limit. */
export interface Excess {
  readonly head: string;
  readonly tail: string;
  readonly bytes: number;
  readonly hasEnded: boolean;
}

/** Calls `onLine` for each line. One past `maxBytes` goes to `onExcess`, as it grows and at its end. */
export function readLines(
  stream: Readable,
  maxBytes: number,
  onLine: (line: string) => void,
  onExcess: (excess: Excess) => void = () => {},
): void {
  // Not node:readline, which has no bound and also breaks at U+2028, a legal character in JSON.
  let pieces: Buffer[] = [];
  let size = 0;
  let head = "";
  let tail = "";
  const add = (piece: Buffer) => {
    size += piece.length;
    pieces.push(piece);
    if (size <= maxBytes) return;
    for (const next of pieces) {
      if (head.length < KEPT_BYTES) head += next.toString("latin1", 0, KEPT_BYTES - head.length);
      tail = (tail + next.subarray(-KEPT_BYTES).toString("latin1")).slice(-KEPT_BYTES);
    }
    pieces = [];
    onExcess({ head, tail, bytes: size, hasEnded: false });
  };
  const endLine = () => {
    if (size > maxBytes) onExcess({ head, tail, bytes: size, hasEnded: true });
    const line = size <= maxBytes ? Buffer.concat(pieces).toString().trim() : "";
    pieces = [];
    size = 0;
    head = tail = "";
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
