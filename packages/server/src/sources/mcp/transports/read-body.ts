import { pipeline, type Readable, type Transform } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { constants, createBrotliDecompress, createUnzip, createZstdDecompress } from "node:zlib";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/client";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { type Dispatcher, request } from "undici";
import type { OnBytes } from "../../../core/call-context.ts";
import { isLarge, ownTurn } from "../../../core/event-loop.ts";
import { decode } from "../../../result/parcel.ts";
import { type ReplyHeaders, replyTooLarge, SourceFailure } from "../../failure.ts";
import { Intake, readMessage } from "./parse-message.ts";

// undici pauses the socket once this much is unread. That leaves room for a decompressor that lags.
const UNREAD_BODY_BYTES = 32 * 1024 ** 2;

/**
 * undici's `request`, for a body that is read without a pause. If a service closes its connection
 * while the body is paused, undici loses the reply, or fails an assertion that ends the process.
 */
export function requestUnpaused(
  url: URL,
  options: NonNullable<Parameters<typeof request<null>>[1]>,
): Promise<Dispatcher.ResponseData> {
  return request(url, { ...options, highWaterMark: UNREAD_BODY_BYTES });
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

// The parser holds some 60 bytes for each line of an unfinished event, however short the line.
const MAX_EVENT_LINES = 1_000_000;
// Replies that share a stream can arrive faster than they are parsed.
const MAX_BACKLOG_BYTES = 128 * 1024 ** 2;
const FIRST_WAIT_MS = 25;
const ENDS_WITH_BLANK_LINE = /(?:\n\r?\n|\r\r)$/;
const MAY_END_A_MESSAGE = /[}\r\n]$/;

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

interface EventReader {
  readonly maxEventBytes: number;
  /** Default: none, since a stream may last for days. */
  readonly maxTotalBytes?: number;
  /** The request that this stream answers, if there is one. */
  readonly askedId?: RequestId;
  readonly onBytes?: OnBytes | undefined;
  /** Given each event, with its data as a message if it is one. */
  readonly onEvent: (event: EventSourceMessage, message: JSONRPCMessage | undefined) => void;
  /** Told how long the service wants a client to wait before it connects again. */
  readonly onRetry?: (ms: number) => void;
}

/** Reads an event stream to its end. */
export async function readEvents(body: Readable, reader: EventReader): Promise<void> {
  const { maxEventBytes: maxBytes, maxTotalBytes = Number.POSITIVE_INFINITY, onEvent } = reader;
  // Not `TextDecoder`, which needs a native converter for each stream.
  const decoder = new StringDecoder("utf8");
  const intake = new Intake(body, {
    askedId: reader.askedId,
    maxWaitingBytes: maxBytes + MAX_BACKLOG_BYTES,
  });
  let lines = 0;
  const parser = createParser({
    maxBufferSize: maxBytes,
    onRetry: reader.onRetry,
    onEvent(event) {
      if (Buffer.byteLength(event.data) > maxBytes) throw replyTooLarge(maxBytes);
      lines = 0;
      unended.clear();
      for (const data of messagesIn(event.data)) {
        intake.take(data, (message) => onEvent({ ...event, data }, message));
      }
    },
    onError({ type }) {
      if (type === "max-buffer-size-exceeded") throw replyTooLarge(maxBytes);
    },
  });
  const unended = new UnendedEvent(maxBytes, () => {
    try {
      parser.feed("\n\n");
    } catch (error) {
      body.destroy(error as Error);
    }
  });
  const onChunk = (chunk: Buffer) => {
    reader.onBytes?.(chunk.length);
    const text = decoder.write(chunk);
    lines += text.match(/^data/gm)?.length ?? 0;
    if (lines > MAX_EVENT_LINES) {
      throw new SourceFailure("too_large", `one of its events has over ${MAX_EVENT_LINES} lines`);
    }
    parser.feed(text);
    unended.add(text);
  };
  await readChunks(body, maxBytes, onChunk, maxTotalBytes).finally(() => {
    unended.clear();
    return intake.done();
  });
  // Some services leave out the last blank line. An event that was cut short is not JSON.
  parser.feed("\n\n");
  await intake.done();
}

/**
 * Gives the body's size. Not `for await`, which pauses the body, and costs several times as much for
 * one of one chunk. `maxTotalBytes` leaves room for what comes beside the reply.
 */
export function readChunks(
  body: Readable,
  maxBytes: number,
  onChunk: (chunk: Buffer) => void,
  maxTotalBytes = maxBytes,
): Promise<number> {
  let size = 0;
  return new Promise((resolve, reject) => {
    body.on("end", () => resolve(size)).on("error", reject);
    body.on("data", (chunk: Buffer) => {
      try {
        size += chunk.length;
        if (size > maxTotalBytes) throw replyTooLarge(maxBytes);
        onChunk(chunk);
      } catch (error) {
        body.destroy(error as Error);
      }
    });
  });
}

/**
 * Some services leave out the blank line that ends an event, and keep the stream open. When such a
 * stream falls silent on a whole message, this calls `onWhole`.
 */
class UnendedEvent {
  readonly #maxLength: number;
  readonly #onWhole: () => void;
  #text = "";
  #waitMs = FIRST_WAIT_MS;
  #timer: NodeJS.Timeout | undefined;

  constructor(maxLength: number, onWhole: () => void) {
    this.#maxLength = maxLength;
    this.#onWhole = onWhole;
  }

  /** Forgets the text so far, since an event has ended. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#text = "";
    this.#waitMs = FIRST_WAIT_MS;
  }

  add(text: string): void {
    const end = text.slice(-3);
    if (ENDS_WITH_BLANK_LINE.test(end) || this.#text.length > this.#maxLength) return this.clear();
    clearTimeout(this.#timer);
    this.#text += text;
    if (!MAY_END_A_MESSAGE.test(end)) return;
    this.#timer = setTimeout(() => void this.#look(end), this.#waitMs);
  }

  async #look(end: string): Promise<void> {
    // Each look reads the whole event, so one that comes slowly is looked at ever less often.
    this.#waitMs *= 2;
    const events: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => events.push(event) });
    const text = this.#text;
    parser.feed(text);
    const ended = events.length;
    parser.feed("\n\n");
    const last = events[ended];
    if (!last) return;
    const isWhole =
      last.event === "endpoint" ? !end.endsWith("}") : await areMessages(messagesIn(last.data));
    if (isWhole && text === this.#text) this.#onWhole();
  }
}

/** Text that is too large to parse counts as one, so that its call is refused at once. */
async function areMessages(texts: readonly string[]): Promise<boolean> {
  for (const text of texts) if (!(await readMessage(text).catch(() => true))) return false;
  return true;
}

/** Without blank lines, several messages arrive as the lines of one event. No one JSON value looks so. */
function messagesIn(data: string): string[] {
  if (!data.includes("}\n{")) return [data];
  const lines = data.split("\n");
  return lines.every((line) => line.startsWith("{") && line.endsWith("}")) ? lines : [data];
}
