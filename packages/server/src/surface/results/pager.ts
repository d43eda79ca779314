import { randomUUID } from "node:crypto";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { type Owner, ownedKey } from "../../core/call-context.ts";
import type { Limits } from "../../core/limits.ts";
import type { Logger } from "../../core/logger.ts";
import { ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import type { Store } from "../../store/store.ts";
import { isMedia, jsonResult, resultText } from "./result-text.ts";

export interface Page {
  readonly text: string;
  readonly nextOffset?: number;
}

// Room for the keys around a page's text.
const ENVELOPE_BYTES = 200;

/** Keeps results that are too large for a model's context, and hands them out in pages. */
export class Pager {
  readonly #store: Store;
  readonly #limits: Limits;
  readonly #logger: Logger;

  constructor(store: Store, limits: Limits, logger: Logger) {
    this.#store = store;
    this.#limits = limits;
    this.#logger = logger;
  }

  /** The result itself if it is small enough, or else its first page. */
  async fit(result: CallToolResult, owner: Owner, minTtlMs = 0): Promise<CallToolResult> {
    const { maxResultBytes, resultTtlMs } = this.#limits;
    // The usual case, and much cheaper to tell than the exact size.
    if (Buffer.byteLength(JSON.stringify(result)) <= maxResultBytes) return result;
    const text = resultText(result);
    if (Buffer.byteLength(text) <= maxResultBytes) return result;

    const bytes = Buffer.from(text);
    const resultId = randomUUID();
    try {
      await this.#store.putResult(
        ownedKey(owner, resultId),
        bytes,
        Math.max(resultTtlMs, minTtlMs),
      );
    } catch (error) {
      this.#logger.warn(
        { pool: owner.pool, reason: String(error) },
        "A result could not be stored",
      );
      throw new ToolError(
        "result_not_stored",
        `The call ran, but its result of ${bytes.length} bytes could not be kept. Do not repeat a write; for a read, ask for less. It begins: ${clip(text, maxResultBytes / 2)}`,
        "unknown",
      );
    }
    const totalBytes = bytes.length;
    const first = jsonResult({
      truncated: true,
      resultId,
      totalBytes,
      ...this.#page(bytes, 0, totalBytes),
    });
    return { ...result, ...first, content: [...first.content, ...result.content.filter(isMedia)] };
  }

  async read(owner: Owner, resultId: string, offset: number): Promise<Page> {
    const slice = await this.#store.readResult(
      ownedKey(owner, resultId),
      offset,
      this.#limits.maxResultBytes,
    );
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
    return this.#page(slice.bytes, offset, slice.totalBytes);
  }

  /** As much of `bytes` as fits in a result once it is escaped as JSON, cut between characters. */
  #page(bytes: Buffer, offset: number, totalBytes: number): Page {
    const room = this.#limits.maxResultBytes - ENVELOPE_BYTES;
    let length = Math.min(bytes.length, room);
    for (;;) {
      while (isInsideCharacter(bytes, length)) length -= 1;
      const text = bytes.toString("utf8", 0, length);
      const escaped = Buffer.byteLength(JSON.stringify(text));
      const nextOffset = offset + length;
      if (escaped <= room) return nextOffset < totalBytes ? { text, nextOffset } : { text };
      length = Math.floor((length * room) / escaped);
    }
  }
}

function isInsideCharacter(utf8: Buffer, index: number): boolean {
  return ((utf8[index] ?? 0) & 0b1100_0000) === 0b1000_0000;
}
