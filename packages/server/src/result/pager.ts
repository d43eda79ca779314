import { isUtf8 } from "node:buffer";
import { randomUUID } from "node:crypto";
import type { Caller } from "../core/call-context.ts";
import { agentWideKey, ownedKey, type RequesterInPool } from "../core/call-context.ts";
import { isLarge, ownTurn } from "../core/event-loop.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { ToolError } from "../core/outcome.ts";
import { clip } from "../core/text.ts";
import { FairSlots } from "../limits/fair-slots.ts";
import { handOver, ownerOf, type Store } from "../store/store.ts";
import { ALL_BYTES } from "./files.ts";
import type { JsonText } from "./json-text.ts";
import { outlineOf } from "./outline.ts";

export interface Page {
  readonly text: string;
  readonly nextOffset?: number;
}

// Room for the keys around a page's text, and for those of a first reply.
const ENVELOPE_BYTES = 200;
const FIRST_ENVELOPE_BYTES = 400;
// Text has no sample but its start.
const START_OF_TEXT_BYTES = 2000;
const MIN_FULL_SHARE = 0.95;
// How many large results may be in memory whole. One caller can hold all but one of the places.
const LARGE_READS = 3;

/** Keeps results that are too large for a model's context, and hands them out in parts. */
export class Pager {
  readonly #store: Store;
  readonly #limits: Limits;
  readonly #logger: Logger;
  readonly #largeReads = new FairSlots();

  constructor(store: Store, limits: Limits, logger: Logger) {
    this.#store = store;
    this.#limits = limits;
    this.#logger = logger;
    const maxWaiting = limits.maxQueuedCalls;
    this.#largeReads.configure({ slots: LARGE_READS, maxWaiting, hasSeveralAgents: true });
  }

  /** Stores a result's text, and gives what the model gets in its place. A `JsonText` is used up. */
  async outline(
    text: string | JsonText,
    owner: RequesterInPool,
    minTtlMs: number,
    resultId?: string,
  ): Promise<object> {
    const room = this.#limits.maxResultBytes - FIRST_ENVELOPE_BYTES;
    const outline = await outlineOf(text, room);
    const isData = "shape" in outline;
    if (typeof text === "string" && isLarge(text.length)) await ownTurn();
    const bytes = typeof text === "string" ? Buffer.from(text) : text.bytes;
    const totalBytes = bytes.length;
    const start = isData
      ? { text: "", nextOffset: 0 }
      : pageOf(bytes, 0, totalBytes, Math.min(room, START_OF_TEXT_BYTES));
    return {
      truncated: true,
      resultId: await this.keep(handOver(bytes), owner, minTtlMs, resultId),
      totalBytes,
      hint: `Use read_result with ${isData ? "select, " : ""}find or offset.`,
      ...outline,
      ...start,
    };
  }

  /** Stores a result's text, and gives its id. */
  async keep(
    bytes: Buffer,
    owner: RequesterInPool,
    minTtlMs = 0,
    resultId: string = randomUUID(),
  ): Promise<string> {
    const { maxResultBytes, resultTtlMs } = this.#limits;
    const [size, head] = [bytes.length, bytes.toString("utf8", 0, maxResultBytes)];
    try {
      const ttlMs = Math.max(resultTtlMs, minTtlMs);
      await this.#store.putResult(ownedKey(owner, resultId), bytes, ttlMs, ownerOf(owner));
      return resultId;
    } catch (error) {
      this.#logger.warn(
        { pool: owner.pool, reason: String(error) },
        "A result could not be stored",
      );
      throw new ToolError(
        "result_not_stored",
        `The call ran, but its result of ${size} bytes could not be kept. Do not repeat a write; for a read, ask for less. It begins: ${clip(head, maxResultBytes / 2)}`,
        "unknown",
      );
    }
  }

  async page(owner: RequesterInPool, resultId: string, offset: number): Promise<Page> {
    const { maxPageBytes } = this.#limits;
    const { bytes, totalBytes } = await this.#read(owner, resultId, offset, maxPageBytes);
    return pageOf(bytes, offset, totalBytes, maxPageBytes - ENVELOPE_BYTES);
  }

  /** Gives `use` a stored result's text, from `offset` to its end. A large one waits its turn. */
  async withText<T>(
    reader: RequesterInPool & Caller,
    resultId: string,
    offset: number,
    use: (text: string) => Promise<T>,
  ): Promise<T> {
    const { totalBytes } = await this.#read(reader, resultId, offset, 1);
    const readAll = async () => {
      const { bytes } = await this.#read(reader, resultId, offset, ALL_BYTES);
      return use(decode(bytes));
    };
    if (!isLarge(totalBytes - offset)) return readAll();
    if (!(await this.#largeReads.acquire(reader, this.#limits.queueWaitMs))) {
      throw new ToolError(
        "service_busy",
        "Too many large results are being read at once. Read fewer at a time, and try again.",
      );
    }
    return readAll().finally(() => this.#largeReads.release(reader));
  }

  async #read(
    owner: RequesterInPool,
    resultId: string,
    offset: number,
    length: number,
  ): Promise<{ bytes: Buffer; totalBytes: number }> {
    const readAt = (key: string) => this.#store.readResult(key, offset, length);
    const slice =
      (await readAt(ownedKey(owner, resultId))) ??
      (owner.person ? undefined : await readAt(agentWideKey(owner, resultId)));
    if (!slice) {
      throw new ToolError(
        "result_not_found",
        "There is no such result, or it has expired. If it came from a read, make that call again.",
      );
    }
    if (offset > slice.totalBytes || isInsideCharacter(slice.bytes, 0)) {
      throw new ToolError(
        "invalid_arguments",
        `Offset ${offset} is past the end (${slice.totalBytes} bytes) or inside a character. Use 0, or a page's nextOffset.`,
      );
    }
    return slice;
  }
}

/** As much of `bytes` as fits in `room` once it is escaped as JSON, cut between characters. */
function pageOf(bytes: Buffer, offset: number, totalBytes: number, room: number): Page {
  let length = Math.min(bytes.length, room);
  for (;;) {
    while (isInsideCharacter(bytes, length)) length -= 1;
    const text = decode(bytes.subarray(0, Math.max(1, length)));
    const escaped = Buffer.byteLength(JSON.stringify(text));
    const nextOffset = offset + length;
    if (escaped <= room) return nextOffset < totalBytes ? toLastRow(text, nextOffset) : { text };
    length = Math.floor((length * room) / escaped);
  }
}

/** Ends a page after a row or a line, if one ends near there, so that no id is cut in two. */
function toLastRow(text: string, nextOffset: number): Page {
  const row = text.lastIndexOf("},{");
  const end = Math.max(row < 0 ? 0 : row + 2, text.lastIndexOf("\n") + 1);
  if (end < text.length * MIN_FULL_SHARE) return { text, nextOffset };
  return { text: text.slice(0, end), nextOffset: nextOffset - Buffer.byteLength(text.slice(end)) };
}

/** A stored file can be read like a result, if it is text. */
function decode(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  throw new ToolError(
    "invalid_arguments",
    'This file is not text. To pass it to a tool, give {"$file":"<id>"} as the argument.',
  );
}

function isInsideCharacter(utf8: Buffer, index: number): boolean {
  return ((utf8[index] ?? 0) & 0b1100_0000) === 0b1000_0000;
}
