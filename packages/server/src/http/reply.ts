import { jsonPieces } from "../core/large-json/json-text.ts";
import { utf8Length } from "../core/text.ts";
import { jsonReply } from "./buffers.ts";

// Proxies and clients give up on a connection that stays silent.
const KEEP_ALIVE_MS = 10_000;
const MAX_UNREAD_EVENTS = 256;
const STREAM_HEADERS = {
  "cache-control": "no-cache, no-transform",
  "x-accel-buffering": "no",
};

/**
 * The answer to one call. A slow one is kept alive: as an event stream if the caller asked for
 * progress, and else as JSON that starts with blank lines. If the server dies, that JSON is cut
 * short, which every client reports at once. eve would wait out an event stream that just ends.
 */
export class Reply {
  readonly #response = Promise.withResolvers<Response>();
  readonly #onAbandoned: () => void;
  readonly #hasEvents: boolean;
  readonly #keepAlive = setInterval(
    () => this.#offer(this.#hasEvents ? ": waiting\n\n" : "\n"),
    KEEP_ALIVE_MS,
  );
  #stream: ReadableStreamDefaultController<Uint8Array> | undefined;
  #hasEnded = false;

  constructor(wantsProgress: boolean, onAbandoned: () => void) {
    this.#hasEvents = wantsProgress;
    this.#onAbandoned = onAbandoned;
  }

  get response(): Promise<Response> {
    return this.#response.promise;
  }

  notify(notification: object): void {
    this.#offer(asEvent(serialise(notification)).join(""));
  }

  end(answer: object): void {
    if (this.#hasEnded) return;
    const json = serialise(answer);
    this.#finish();
    if (this.#stream) {
      this.#stream.enqueue(bytesOf(this.#hasEvents ? asEvent(json) : json));
      this.#stream.close();
    } else {
      this.#response.resolve(jsonReply(json.length === 1 ? json.join("") : bytesOf(json)));
    }
  }

  /** Dropped if the caller is not reading, so that a flood of progress cannot fill the memory. */
  #offer(text: string): void {
    if (this.#hasEnded) return;
    if (!this.#stream) this.#openStream();
    if (this.#stream?.desiredSize) this.#stream.enqueue(Buffer.from(text));
  }

  #openStream(): void {
    const body = new ReadableStream<Uint8Array>(
      {
        start: (controller) => {
          this.#stream = controller;
        },
        cancel: () => {
          this.#finish();
          this.#onAbandoned();
        },
      },
      { highWaterMark: MAX_UNREAD_EVENTS },
    );
    const type = this.#hasEvents ? "text/event-stream" : "application/json";
    const headers = { ...STREAM_HEADERS, "content-type": type };
    this.#response.resolve(new Response(body, { headers }));
  }

  #finish(): void {
    this.#hasEnded = true;
    clearInterval(this.#keepAlive);
  }
}

function serialise(message: object): string[] {
  return jsonPieces({ jsonrpc: "2.0", ...message });
}

function asEvent(json: string[]): string[] {
  return ["event: message\ndata: ", ...json, "\n\n"];
}

function bytesOf(pieces: string[]): Buffer<ArrayBuffer> {
  const bytes = Buffer.alloc(utf8Length(pieces));
  let at = 0;
  for (const piece of pieces) at += bytes.write(piece, at);
  return bytes;
}
