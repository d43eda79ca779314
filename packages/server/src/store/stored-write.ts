import type { CallToolResult } from "@modelcontextprotocol/server";
import { parseExact } from "../core/exact-numbers.ts";
import { ToolError } from "../core/tool-error.ts";
import type { Store } from "./store.ts";

/** What is stored under a write's key. Later releases must read it as it is. */
export type WriteRecord = { readonly version: 1; readonly fingerprint: string } & (
  | { readonly state: "running"; readonly aliveAt: number }
  | { readonly state: "done"; readonly outcome?: string }
);

// Records are never dropped to make room, so a larger outcome goes with the results, which are.
const MAX_INLINE_BYTES = 64 * 1024;

/** The record of one keyed write. */
export class StoredWrite {
  readonly #store: Store;
  readonly #key: string;
  readonly #fingerprint: string;
  readonly #ttlMs: number;

  constructor(store: Store, key: string, fingerprint: string, ttlMs: number) {
    this.#store = store;
    this.#key = key;
    this.#fingerprint = fingerprint;
    this.#ttlMs = ttlMs;
  }

  /** Whether this caller is the one to run the write. */
  claim(): Promise<boolean> {
    return this.#store.setIfAbsent(this.#key, this.#running(), this.#ttlMs);
  }

  keepAlive(): Promise<void> {
    return this.#store.set(this.#key, this.#running(), this.#ttlMs);
  }

  release(): Promise<void> {
    return this.#store.delete(this.#key);
  }

  async finish(result: CallToolResult): Promise<void> {
    const outcome = JSON.stringify(result);
    const isLarge = Buffer.byteLength(outcome) > MAX_INLINE_BYTES;
    // Even if there is no room for its outcome, the write is known to have ended.
    if (isLarge) {
      await this.#store.putResult(this.#key, Buffer.from(outcome), this.#ttlMs).catch(() => {});
    }
    const record: WriteRecord = {
      version: 1,
      fingerprint: this.#fingerprint,
      state: "done",
      ...(!isLarge && { outcome }),
    };
    await this.#store.set(this.#key, JSON.stringify(record), this.#ttlMs);
  }

  /** The record that an earlier call left, which must have been the same call. */
  async read(): Promise<WriteRecord | undefined> {
    const text = await this.#store.get(this.#key);
    if (text === undefined) return undefined;
    const record: WriteRecord = JSON.parse(text);
    if (record.version !== 1) throw new Error("a write's record is from a newer toolpool");
    if (record.fingerprint === this.#fingerprint) return record;
    throw new ToolError(
      "write_key_reused",
      "This key was already used for another tool or other arguments, so nothing ran. Give each write a key of its own.",
    );
  }

  async outcomeOf(record: WriteRecord & { state: "done" }): Promise<CallToolResult> {
    const outcome =
      record.outcome ?? (await this.#store.readResult(this.#key, 0, 2 ** 31))?.bytes.toString();
    if (outcome !== undefined) return parseExact(outcome) as CallToolResult;
    throw new ToolError(
      "result_not_stored",
      "This write has already run, and its result is no longer kept. Do not repeat it. Check with a read.",
    );
  }

  #running(): string {
    const record: WriteRecord = {
      version: 1,
      fingerprint: this.#fingerprint,
      state: "running",
      aliveAt: Date.now(),
    };
    return JSON.stringify(record);
  }
}
