// An HTTP request to a service, and the reading of its reply.

import { pipeline, type Readable, type Transform } from "node:stream";
import { constants, createBrotliDecompress, createUnzip, createZstdDecompress } from "node:zlib";
import { type Dispatcher, request } from "undici";
import type { OnBytes } from "../../core/call-context.ts";
import { isLarge, ownTurn, readInTurns } from "../../core/event-loop.ts";
import { decode } from "../../result/parcel.ts";
import { type ReplyHeaders, replyTooLarge, SourceFailure } from "../failure.ts";
import type { Cookies } from "./cookies.ts";

export type Reply = Dispatcher.ResponseData;

interface Outgoing {
  readonly method: string;
  /** With names in lower case. */
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: string | Uint8Array | undefined;
  readonly signal: AbortSignal;
  readonly cookies?: Cookies;
  /** How long the service may stay silent. By default only `signal` times the request. */
  readonly timeoutMs?: number;
}

// More than one read of a socket gives, so no body is paused before `neverPauseAtEnd` guards it.
const UNREAD_BODY_BYTES = 256 * 1024;
const MAX_DISCARDED_BYTES = 64 * 1024;

/** Every request to a service, or for its document. It follows no redirect. */
export async function send(
  url: URL,
  { method, headers, body, signal, cookies, timeoutMs = 0 }: Outgoing,
  proxy: Dispatcher | undefined,
): Promise<Reply> {
  // A compressor may hold back the events of a stream.
  const own = { "user-agent": "toolpool", ...headers, "accept-encoding": "identity" };
  const reply = await request(url, {
    method,
    headers: cookies?.addTo(own, url) ?? own,
    body: body ?? null,
    signal,
    headersTimeout: timeoutMs,
    bodyTimeout: timeoutMs,
    highWaterMark: UNREAD_BODY_BYTES,
    dispatcher: proxy,
  });
  neverPauseAtEnd(reply);
  const setCookie = reply.headers["set-cookie"];
  if (setCookie) await cookies?.keep(setCookie, url);
  return reply;
}

/** If undici is told to wait by a body's last bytes, and the service then closes, it drops the reply. */
function neverPauseAtEnd({ headers, body }: Reply): void {
  let left = Number(headers["content-length"]) - body.readableLength;
  if (!(left > 0)) return;
  const push = body.push.bind(body);
  body.push = (chunk: Buffer | null) => {
    left -= chunk?.length ?? 0;
    return push(chunk) || left === 0;
  };
}

/** Reads a body that nobody needs, so that its socket can be used again. */
export function discard({ body }: Reply): void {
  body.dump({ limit: MAX_DISCARDED_BYTES, signal: AbortSignal.timeout(1000) }).catch(() => {});
}

/** Where a redirect leads, if the reply is one. */
export function redirectOf(
  { statusCode, headers: { location } }: Reply,
  from: URL,
): URL | undefined {
  const isRedirect = [301, 302, 303, 307, 308].includes(statusCode) && typeof location === "string";
  return (isRedirect && URL.parse(location, from.href)) || undefined;
}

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
