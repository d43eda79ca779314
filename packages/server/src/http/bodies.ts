// A request's body and its reply's, each kept within the limits on memory.
import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { isObject } from "@internal/helpers";
import { readRequestBody } from "@modelcontextprotocol/server";
import { isLarge, LARGE_BYTES, ownTurn, readInTurns, streamTurn } from "../core/event-loop.ts";
import { parseExact, type Scan, scanJson, withoutNulls } from "../core/json.ts";
import type { Limits } from "../core/limits.ts";
import { refusal } from "../core/refusal.ts";
import type { HeldMemory } from "../limits/quotas.ts";
import { type Pieces, utf8Length } from "../result/json-text.ts";
import { decode } from "../result/parcel.ts";

// About what a request costs besides its body.
const REQUEST_BYTES = 16 * 1024;
// The system takes a reply of this size at once, whether or not it is read.
const SMALL_REPLY_BYTES = 64 * 1024;
const UNREAD_FOR_MS = 30_000;

const JSON_HEADERS = { "content-type": "application/json" };
// A mark on the reply. A WeakSet of every reply would slow each garbage collection.
const IS_SMALL = Symbol("small");

interface ReadOptions {
  readonly emptyBody?: string;
  /** Told what memory the message will take, before it is parsed. It may refuse the request. */
  readonly admit?: (bytes: number) => Response | undefined;
}

/** A request's JSON within the limits, or the response that refuses it. */
export async function readMessage(
  request: Request,
  { maxRequestBytes, maxJsonDepth }: Limits,
  { emptyBody, admit }: ReadOptions,
): Promise<{ message: unknown } | Response> {
  const body = await readBody(request, maxRequestBytes);
  if (body.tooLarge || body.text.length > maxRequestBytes) {
    return refusal(
      "request_too_large",
      `The request is over ${maxRequestBytes} bytes. Send less, or raise limits.maxRequestBytes.`,
    );
  }
  const { text } = body;
  if (isLarge(text.length)) await ownTurn();
  const scan = scanJson(text, maxJsonDepth);
  if (scan.wasCut) {
    return refusal(
      "too_deeply_nested",
      `The JSON nests over ${maxJsonDepth} levels. Flatten it, or raise limits.maxJsonDepth.`,
    );
  }
  const refused = admit?.(scan.parsedBytes);
  if (refused) return refused;
  let message: unknown;
  try {
    message = parse(scan, emptyBody);
  } catch {
    return refusal("invalid_json", "The body is not JSON. Send one JSON-RPC message.");
  }
  for (const one of Array.isArray(message) ? message : [message]) dropNullParams(one);
  return { message };
}

async function readBody(request: Request, maxBytes: number): ReturnType<typeof readRequestBody> {
  const length = Number(request.headers.get("content-length") ?? Number.NaN);
  // With a length, the HTTP server has bounded the body, and a small one is much faster read whole.
  if (!(length <= maxBytes)) return readRequestBody(request, maxBytes);
  if (!isLarge(length) || !request.body) return { tooLarge: false, text: await request.text() };
  const [stream, chunks] = [Readable.fromWeb(request.body), [] as Buffer[]];
  readInTurns(stream, (chunk) => void chunks.push(chunk));
  await finished(stream);
  await ownTurn();
  return { tooLarge: false, text: decode(Buffer.concat(chunks)) };
}

function parse(scan: Scan, emptyBody = ""): unknown {
  const message: unknown = JSON.parse(scan.text || emptyBody);
  if (scan.inexact.length > 0) restoreDigits(message, parseExact(scan));
  return message;
}

/** Clients in Go, Java and C# write `null` for what they leave out. */
function dropNullParams(message: unknown): void {
  if (!isObject(message)) return;
  if (message.params === null) delete message.params;
  else if (isObject(message.params)) message.params = withoutNulls(message.params);
}

/** Only in a call's arguments, which pass through: the SDK needs plain numbers everywhere else. */
function restoreDigits(message: unknown, exact: unknown): void {
  const paramsOf = (value: unknown) =>
    [value].flat().map((one) => (isObject(one) && isObject(one.params) ? one.params : {}));
  const exactParams = paramsOf(exact);
  for (const [index, params] of paramsOf(message).entries()) {
    if (isObject(params.arguments)) params.arguments = exactParams[index]?.arguments;
  }
}

/** A reply of JSON text, for `withinShare` to send. Most are small, and need not be watched. */
export function jsonReply(json: Pieces): Response {
  const [only = "", second] = json;
  if (second === undefined && only.length <= SMALL_REPLY_BYTES) {
    const body = only as string | Buffer<ArrayBuffer>;
    return Object.assign(new Response(body, { headers: JSON_HEADERS }), { [IS_SMALL]: true });
  }
  return streamedReply(ReadableStream.from([json]), JSON_HEADERS);
}

/** A reply that only `withinShare` can send, since it turns the pieces into bytes. */
export function streamedReply(
  body: ReadableStream<Pieces>,
  headers: Record<string, string>,
): Response {
  return new Response(body as ReadableStream, { headers });
}

/**
 * Serves a request within its requester's share. `serve` asks to `admit` the body that it has read.
 *
 * A request counts as the memory that it takes once parsed, which for many tiny objects is twenty
 * times its length. A reply that nobody reads for 30 seconds is cut off.
 */
export async function withinShare(
  { headers }: Request,
  held: HeldMemory,
  maxRequestBytes: number,
  serve: (admit: (bytes: number) => Response | undefined) => Promise<Response>,
): Promise<Response> {
  if (held.isFull) return tooMuch();
  // A body in chunks may turn out to be of any size.
  const declared = headers.has("transfer-encoding")
    ? maxRequestBytes
    : Number(headers.get("content-length")) || 0;
  let requestBytes = REQUEST_BYTES + Math.min(Math.max(declared, 0), maxRequestBytes);
  held.set(requestBytes);
  function admit(bytes: number): Response | undefined {
    // Requests that came in together were each let in before the others had grown.
    if (isLarge(bytes)) {
      held.set(0);
      requestBytes = 0;
      if (held.isFull) return tooMuch();
    }
    requestBytes = REQUEST_BYTES + bytes;
    held.set(requestBytes);
    return undefined;
  }
  try {
    const response = await serve(admit);
    if (!(IS_SMALL in response) && response.body) {
      return new Response(watched(response.body.getReader(), requestBytes, held), response);
    }
    held.release();
    return response;
  } catch (error) {
    held.release();
    throw error;
  }
}

function tooMuch(): Response {
  return refusal(
    "too_much_in_flight",
    "This caller's unfinished requests and unread replies fill its share, so nothing ran. Read the replies, send less at once, or raise limits.maxBufferedBytes.",
    { "retry-after": "1" },
  );
}

/** A body that counts against a share until it is read, and is cut off if it is not. */
function watched(
  reader: ReadableStreamDefaultReader<Buffer | Pieces>,
  requestBytes: number,
  held: HeldMemory,
): ReadableStream<Uint8Array> {
  let unsent: Iterator<Uint8Array, void> | undefined;
  let timer: NodeJS.Timeout | undefined;
  let hasEnded = false;
  function end(): void {
    hasEnded = true;
    unsent = undefined;
    clearTimeout(timer);
    held.release();
    reader.cancel().catch(() => {});
  }
  function cut(stream: ReadableStreamDefaultController): void {
    end();
    stream.error(new Error("The caller does not read its replies."));
  }

  return new ReadableStream({
    cancel: end,
    async pull(stream) {
      clearTimeout(timer);
      let slice = unsent?.next().value;
      while (!slice) {
        held.set(requestBytes);
        const { value } = await reader.read().catch((error: unknown) => {
          end();
          throw error;
        });
        if (hasEnded) return;
        if (!value) {
          end();
          return stream.close();
        }
        const pieces = [value].flat();
        const bytes = utf8Length(pieces);
        held.set(0);
        if (bytes > SMALL_REPLY_BYTES && held.isFull) return cut(stream);
        held.set(requestBytes + bytes);
        unsent = slicesOf(pieces);
        slice = unsent.next().value;
      }
      stream.enqueue(slice);
      timer = setTimeout(cut, UNREAD_FOR_MS, stream).unref();
      if (slice.length > SMALL_REPLY_BYTES) await streamTurn();
    },
  });
}

/** Each is a copy, or a socket that nobody reads would keep the whole reply alive. */
function* slicesOf(pieces: Pieces): Generator<Uint8Array, void> {
  for (const piece of pieces) {
    const bytes = typeof piece === "string" ? Buffer.from(piece) : piece;
    for (let at = 0; at < bytes.length; at += LARGE_BYTES) {
      yield new Uint8Array(bytes.subarray(at, at + LARGE_BYTES));
    }
  }
}
