import { pipeline, type Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createUnzip, createZstdDecompress } from "node:zlib";
import type { OnBytes } from "../../core/call-context.ts";
import { isLarge, ownTurn, readInTurns } from "../../core/event-loop.ts";
import { decode } from "../../result/parcel.ts";
import { type ReplyHeaders, replyTooLarge, SourceFailure } from "../failure.ts";

// As in a browser, a body need not end in a trailer: a compressor that only flushes writes none.
const unzip = () => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map<string, () => Transform>([
  ["gzip", unzip],
  ["x-gzip", unzip],
  ["deflate", unzip],
  ["br", () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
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

export async function readText(body: Readable, maxBytes: number): Promise<string> {
  return decode(await readBytes(body, maxBytes));
}

export async function readBytes(
  body: Readable,
  maxBytes: number,
  onBytes?: OnBytes,
): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const size = await readChunks(body, maxBytes, (chunk) => {
    onBytes?.(chunk.length);
    chunks.push(chunk);
  });
  if (isLarge(size)) await ownTurn();
  return Buffer.concat(chunks);
}

/** Gives the body's size. `maxTotalBytes` leaves room for what comes beside the reply. */
export function readChunks(
  body: Readable,
  maxBytes: number,
  onChunk: (chunk: Buffer) => Promise<unknown> | void,
  maxTotalBytes = maxBytes,
): Promise<number> {
  let size = 0;
  const take = (chunk: Buffer) => {
    size += chunk.length;
    if (size > maxTotalBytes) throw replyTooLarge(maxBytes);
    return onChunk(chunk);
  };
  return new Promise<number>((resolve, reject) => {
    body.on("end", () => resolve(size)).on("error", reject);
    // It may have failed while its cookies were being stored.
    if (body.errored) reject(body.errored);
    else readInTurns(body, take);
  }).catch((error: unknown) => {
    // A paused body may hold a whole event that came before the service went away.
    const unread: Buffer | null = error instanceof SourceFailure ? null : body.pause().read();
    if (unread) void take(unread);
    throw error;
  });
}
