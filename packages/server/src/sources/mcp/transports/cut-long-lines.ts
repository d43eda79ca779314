import { pipeline, type Readable, Transform } from "node:stream";
import type { JSONRPCMessage } from "@modelcontextprotocol/client";
import { replyTooLarge } from "../../failure.ts";
import { ENDLESS_BYTES, replyInPlaceOf } from "./excess.ts";

interface Line {
  readonly head: string;
  readonly tail: string;
  readonly bytes: number;
}

const NO_LINE: Line = { head: "", tail: "", bytes: 0 };
const KEPT_BYTES = 256;
const PIECES = /[\r\n]+|[^\r\n]+/g;

/**
 * An event stream with each line cut at `maxBytes`, so that the events after an oversize reply can
 * still be read. `onCut` gets an error in that reply's place. If it is not clear whose, the stream fails.
 */
export function cutLongLines(
  stream: Readable,
  maxBytes: number,
  onCut: (reply: JSONRPCMessage) => void,
): Readable {
  let line = NO_LINE;
  const cutter = new Transform({
    transform(chunk: Buffer, _encoding, done) {
      let kept = "";
      // One character for each byte, and no byte of a longer UTF-8 character is a line end.
      for (const piece of chunk.toString("latin1").match(PIECES) ?? []) {
        const isEnd = piece[0] === "\n" || piece[0] === "\r";
        kept += isEnd ? piece : piece.slice(0, Math.max(0, maxBytes - line.bytes));
        if (isEnd && line.bytes > maxBytes) {
          const reply = replyInPlaceOf(line, replyTooLarge(maxBytes));
          if (!reply) return done(replyTooLarge(maxBytes));
          onCut(reply);
        }
        line = isEnd ? NO_LINE : longer(line, piece);
      }
      if (line.bytes > maxBytes + ENDLESS_BYTES) return done(replyTooLarge(maxBytes));
      done(null, Buffer.from(kept, "latin1"));
    },
  });
  // Its reader hears of a failure from the last stream.
  return pipeline(stream, cutter, () => {});
}

function longer({ head, tail, bytes }: Line, piece: string): Line {
  return {
    head: head + piece.slice(0, KEPT_BYTES - head.length),
    tail: (tail + piece.slice(-KEPT_BYTES)).slice(-KEPT_BYTES),
    bytes: bytes + piece.length,
  };
}
