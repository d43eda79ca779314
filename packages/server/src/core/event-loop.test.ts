import { once } from "node:events";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { LARGE_BYTES, readInTurns } from "./event-loop.ts";

test("however many streams have large data waiting, one turn of the event loop takes one part", async () => {
  const part = Buffer.alloc(LARGE_BYTES);
  const partsByTurn = [0];
  let ticker = setImmediate(function tick() {
    partsByTurn.push(0);
    ticker = setImmediate(tick);
  });
  const streams = Array.from({ length: 5 }, () => Readable.from(Array(4).fill(part)));
  for (const stream of streams) {
    readInTurns(stream, () => void partsByTurn.push(Number(partsByTurn.pop()) + 1));
  }
  await Promise.all(streams.map((stream) => once(stream, "end")));
  clearImmediate(ticker);
  // No stream is known to be large before its first part.
  expect(partsByTurn.filter(Boolean)).toEqual([5, ...Array(15).fill(1)]);
});
