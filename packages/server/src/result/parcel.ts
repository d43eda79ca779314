import { MessageChannel, MessagePort, receiveMessageOnPort } from "node:worker_threads";
import { isLarge } from "../core/event-loop.ts";

/** Text, its UTF-8, or a port at which its UTF-8 waits in blocks. */
export type Encoded = string | Uint8Array | MessagePort;

export const HEAD_BYTES = 256;
const UTF8 = new TextDecoder();

/**
 * Text that is arriving, for a thread to read. A large one waits in a message channel: V8 would
 * count it against the main thread's heap, and collect all of that heap to make room.
 */
export class Parcel implements Disposable {
  length = 0;
  /** How a large one starts. */
  head: Buffer | undefined;
  readonly #chunks: Buffer[] = [];
  #postedBytes = 0;
  #channel: MessageChannel | undefined;

  add(chunk: Buffer): void {
    this.length += chunk.length;
    this.#chunks.push(chunk);
    if (!isLarge(this.length - this.#postedBytes)) return;
    this.head ??= Buffer.concat(this.#chunks, HEAD_BYTES);
    const block = Buffer.concat(this.#chunks.splice(0));
    this.#channel ??= new MessageChannel();
    this.#channel.port1.postMessage(block, [block.buffer]);
    this.#postedBytes = this.length;
  }

  /** All of it, once. */
  take(): Encoded {
    const rest = Buffer.concat(this.#chunks);
    this.#channel?.port1.postMessage(rest);
    return this.#channel?.port2 ?? rest;
  }

  [Symbol.dispose](): void {
    this.#channel?.port1.close();
    this.#channel?.port2.close();
  }
}

export function decode(encoded: Encoded): string {
  if (typeof encoded === "string") return encoded;
  if (!(encoded instanceof MessagePort)) return UTF8.decode(encoded);
  const blocks: Uint8Array[] = [];
  for (let next; (next = receiveMessageOnPort(encoded)); ) blocks.push(next.message);
  return UTF8.decode(Buffer.concat(blocks));
}
