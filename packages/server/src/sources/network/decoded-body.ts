import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip, createZstdDecompress } from "node:zlib";
import type { ReplyHeaders } from "../failure.ts";

const DECODERS = new Map<string, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
  ["zstd", createZstdDecompress],
]);
// A gateway may compress what a service already has. Each decoder holds a window of its own.
const MAX_LAYERS = 3;

/**
 * A reply's body, decompressed as it is read, so that a size limit holds for what comes out.
 *
 * @example await readText(decodedBody(reply), maxBytes)
 */
export function decodedBody({
  headers,
  body,
}: {
  headers: ReplyHeaders;
  body: Readable;
}): Readable {
  const codings = headers["content-encoding"]?.toString().toLowerCase().split(",") ?? [];
  return codings.slice(-MAX_LAYERS).reduceRight<Readable>((encoded, coding) => {
    const decoder = DECODERS.get(coding.trim());
    // Its reader hears of a failure from the last stream.
    return decoder ? pipeline(encoded, decoder(), () => {}) : encoded;
  }, body);
}
