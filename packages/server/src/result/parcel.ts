import { MessageChannel, MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { isLarge } from "../core/event-loop.ts";

/** Text, its UTF-8, or a port at which a parcel's UTF-8 waits in blocks. */
export type Encoded = string | Uint8Array | MessagePort;

/** Text that has arrived. Whoever is given a parcel must dispose of it. */
export type Received = string | Parcel;

const END_BYTES = 256;
const UTF8 = new TextDecoder();

/**
 * Text that is arriving, for a thread to read. A large one waits in a message channel: V8 would
 * count it against the main thread's heap, and collect all of that heap to make room.
 */
export class Parcel implements Disposable {
  length = 0;
  /** The two ends of a finished one, with a character for each byte. */
  head = "";
  tail = "";
  /** How many bytes at its start are not part of the text. */
  skipped = 0;
  readonly #maxBytes: number;
  readonly #chunks: Buffer[] = [];
  #postedBytes = 0;
  #channel: MessageChannel | undefined;

  constructor(maxBytes = Number.POSITIVE_INFINITY) {
    this.#maxBytes = maxBytes;
  }

  /** Whether it has passed its limit, so that only its ends are kept. */
  get isCut(): boolean {
    return this.length > this.#maxBytes;
  }

  add(chunk: Buffer): void {
    this.length += chunk.length;
    this.#chunks.push(chunk);
    if (isLarge(this.length - this.#postedBytes)) this.#post();
  }

  /** Gives a small one as a string. */
  finish(): Received {
    if (!isLarge(this.length) && !this.isCut) return String(this);
    this.#post();
    return this;
  }

  /** Gives its bytes away, for `decode` to read. */
  take(): MessagePort {
    const { port1, port2 } = this.#post();
    port1.postMessage(this.skipped);
    return port2;
  }

  /** Unlike `take`, this leaves the bytes here. For a large one, it is a long step. */
  toString(): string {
    const posted = this.#channel ? drain<Buffer>(this.#channel.port2) : [];
    const bytes = Buffer.concat([...posted, ...this.#chunks.splice(0)]);
    this.#chunks.push(bytes);
    return UTF8.decode(bytes.subarray(this.skipped));
  }

  [Symbol.dispose](): void {
    this.#channel?.port1.close();
    this.#channel?.port2.close();
  }

  #post(): MessageChannel {
    const block = Buffer.concat(this.#chunks.splice(0));
    this.head ||= block.toString("latin1", 0, END_BYTES);
    this.tail = (this.tail + block.subarray(-END_BYTES).toString("latin1")).slice(-END_BYTES);
    this.#postedBytes = this.length;
    this.#channel ??= new MessageChannel();
    if (this.isCut) this[Symbol.dispose]();
    // A small block shares its memory with other buffers.
    else this.#channel.port1.postMessage(block, isLarge(block.length) ? [block.buffer] : []);
    return this.#channel;
  }
}

export function endsOf(text: Received): Pick<Parcel, "head" | "tail"> {
  if (typeof text !== "string") return text;
  return { head: text.slice(0, END_BYTES), tail: text.slice(-END_BYTES) };
}

export function dispose(text: Received | undefined): void {
  if (text instanceof Parcel) text[Symbol.dispose]();
}

export function decode(encoded: Encoded): string {
  if (typeof encoded === "string") return encoded;
  if (!(encoded instanceof MessagePort)) return UTF8.decode(encoded);
  const blocks = drain<Buffer | number>(encoded);
  const skipped = blocks.pop() as number;
  return UTF8.decode(Buffer.concat(blocks as Buffer[]).subarray(skipped));
}

function drain<Message>(port: MessagePort): Message[] {
  const messages: Message[] = [];
  for (let next; (next = receiveMessageOnPort(port)); ) messages.push(next.message);
  return messages;
}
