import { randomUUID } from "node:crypto";
import type { CallToolResult } from "@modelcontextprotocol/server";
import type { OnBytes, Requester } from "../core/call-context.ts";
import { type Outcome, outcomeOfStored, resultOf, ToolError } from "../core/outcome.ts";
import { readRpc, writeJson } from "../result/json-text.ts";
import { ownerOf, type Store } from "../store/store.ts";

/** What is stored under a write's key. Later releases must read it as it is. */
type WriteRecord = WriteState & {
  readonly version: 1;
  readonly fingerprint: string;
  /** Absent from what releases with no owner keys wrote, which may be any of an agent's callers'. */
  readonly isOwned?: true;
};

type WriteState =
  | { readonly state: "running"; readonly aliveAt: number; readonly claimId?: string }
  | { readonly state: "done"; readonly outcome?: string };

/** The record of one keyed write, as one call to it reads and writes it. */
export class StoredWrite {
  readonly #store: Store;
  readonly #key: string;
  readonly #fingerprint: string;
  readonly #requester: Requester;
  readonly #claimId = randomUUID();

  constructor(store: Store, key: string, fingerprint: string, requester: Requester) {
    this.#requester = requester;
    this.#store = store;
    this.#key = key;
    this.#fingerprint = fingerprint;
  }

  /** Whether this call is the one to run the write. */
  claim(ttlMs: number): Promise<boolean> {
    return this.#store.setIfAbsent(this.#key, this.#running(), ttlMs);
  }

  keepAlive(ttlMs: number): Promise<void> {
    return this.#store.set(this.#key, this.#running(), ttlMs);
  }

  /** Frees the key if this call holds it, and says whether it did. */
  async release(): Promise<boolean> {
    const record = await this.#load();
    if (record?.state !== "running" || record.claimId !== this.#claimId) return false;
    await this.#store.delete(this.#key);
    return true;
  }

  /** Gives the size of the record. An outcome past `maxInlineBytes` is kept as a result instead. */
  async finish(ended: Outcome, ttlMs: number, maxInlineBytes: number): Promise<number> {
    const outcome = (await writeJson(resultOf(ended))).join("");
    const isLarge = Buffer.byteLength(outcome) > maxInlineBytes;
    if (isLarge) {
      const bytes = Buffer.from(outcome);
      // Even if there is no room for its outcome, the write is known to have ended.
      await this.#store
        .putResult(this.#key, bytes, ttlMs, ownerOf(this.#requester))
        .catch(() => {});
    }
    const text = this.#recordOf({ state: "done", ...(!isLarge && { outcome }) });
    await this.#store.set(this.#key, text, ttlMs);
    return this.#key.length + Buffer.byteLength(text);
  }

  /** The record that an earlier call left, which must have been the same call. */
  async read(): Promise<WriteRecord | undefined> {
    const record = await this.#load();
    if (!record || record.fingerprint === this.#fingerprint) return record;
    throw new ToolError(
      "write_key_reused",
      "This key was already used for another tool or other arguments, so nothing ran. Give each write a key of its own.",
    );
  }

  /** Whether the same call left a record that does not say whose it is. */
  async isOfUnknownOwner(): Promise<boolean> {
    const record = await this.#load();
    return record?.fingerprint === this.#fingerprint && !record.isOwned;
  }

  /** `onBytes` is told of the memory that a large outcome needs, before that is taken. */
  async outcomeOf(record: WriteRecord & { state: "done" }, onBytes: OnBytes): Promise<Outcome> {
    const outcome = record.outcome ?? (await this.#readLarge(onBytes));
    if (outcome !== undefined) {
      const { result } = (await readRpc(`{"result":${outcome}}`)) as { result: CallToolResult };
      return outcomeOfStored(result);
    }
    throw new ToolError(
      "result_not_stored",
      "This write has already run, and its result is no longer kept. Do not repeat it. Check with a read.",
      "unknown",
    );
  }

  async #readLarge(onBytes: OnBytes): Promise<string | undefined> {
    const size = (await this.#store.readResult(this.#key, 0, 1))?.totalBytes ?? 0;
    onBytes(size);
    return (await this.#store.readResult(this.#key, 0, 2 ** 31))?.bytes.toString();
  }

  async #load(): Promise<WriteRecord | undefined> {
    const text = await this.#store.get(this.#key);
    if (text === undefined) return undefined;
    const record: WriteRecord = JSON.parse(text);
    if (record.version !== 1) throw new Error("a write's record is from a newer toolpool");
    return record;
  }

  #running(): string {
    return this.#recordOf({ state: "running", aliveAt: Date.now(), claimId: this.#claimId });
  }

  #recordOf(state: WriteState): string {
    return JSON.stringify({ version: 1, fingerprint: this.#fingerprint, isOwned: true, ...state });
  }
}
