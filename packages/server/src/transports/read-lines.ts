import type { Readable } from "node:stream";

const NEWLINE = 0x0a;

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
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      endLine();
      start = end + 1;
    }
    add(chunk.subarray(start));
  });
  stream.on("end", endLine);
}
