import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { sortedJson } from "../../core/json.ts";
import type { Logger } from "../../core/logger.ts";
import { ranNothing, ToolError, toResult } from "../../core/tool-error.ts";
import type { Store } from "../../store/store.ts";
import { StoredWrite } from "../../store/stored-write.ts";
import type { Owner } from "../../surface/results/pager.ts";

export interface KeyedWrite extends Owner {
  readonly key: string;
  /** What makes two calls the same write: the tool and its arguments. */
  readonly call: unknown;
  /** Ends the wait for an earlier call. It does not stop a write. */
  readonly signal: AbortSignal;
  readonly run: () => Promise<CallToolResult>;
}

const KEEP_ALIVE_MS = 1000;
// Judging a live server dead is safe: the repeat is told "unknown", and does not run.
const DEAD_AFTER_MS = 6000;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;

/** Runs each key's write at most once, across restarts and replicas. */
export class KeyedWrites {
  readonly #store: Store;
  readonly #ttlMs: number;
  readonly #logger: Logger;

  constructor(store: Store, ttlMs: number, logger: Logger) {
    this.#store = store;
    this.#ttlMs = ttlMs;
    this.#logger = logger;
  }

  async once(write: KeyedWrite): Promise<{ result: CallToolResult; isRepeat: boolean }> {
    const key = `write:${hash("sha256", JSON.stringify([write.agent, write.pool, write.key]))}`;
    const fingerprint = hash("sha256", sortedJson(write.call));
    const stored = new StoredWrite(this.#store, key, fingerprint, this.#ttlMs);
    const earlier = await claimOrAwait(stored, write.signal).catch((error: unknown) => {
      if (error instanceof ToolError || write.signal.aborted) throw error;
      this.#warn(write, error, "A keyed write was refused: the store is down");
      throw new ToolError(
        "store_unavailable",
        "The pool cannot check whether this write has already run, so it was not sent. Try again later with the same key.",
      );
    });
    return { result: earlier ?? (await this.#run(stored, write)), isRepeat: earlier !== undefined };
  }

  async #run(stored: StoredWrite, write: KeyedWrite): Promise<CallToolResult> {
    // One after another, so that a late sign of life cannot replace the outcome.
    let saving = Promise.resolve();
    const save = (step: () => Promise<void>) => {
      saving = saving.then(step).catch((error: unknown) => {
        this.#warn(write, error, "A keyed write's state could not be stored");
      });
      return saving;
    };
    const timer = setInterval(() => void save(() => stored.keepAlive()), KEEP_ALIVE_MS);
    let result: CallToolResult;
    try {
      result = await write.run().finally(() => clearInterval(timer));
    } catch (error) {
      if (ranNothing(error)) {
        await save(() => stored.release());
        throw error;
      }
      result = toResult(error);
    }
    await save(() => stored.finish(result));
    return result;
  }

  #warn({ agent, pool }: Owner, error: unknown, message: string): void {
    this.#logger.warn({ agent, pool, reason: String(error) }, message);
  }
}

/** The outcome of an earlier call with this key, or `undefined` once the key is this call's. */
async function claimOrAwait(
  stored: StoredWrite,
  signal: AbortSignal,
): Promise<CallToolResult | undefined> {
  for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(2 * pollMs, LONGEST_POLL_MS)) {
    const record = await stored.read();
    if (record?.state === "done") return stored.outcomeOf(record);
    if (!record && (await stored.claim())) return undefined;
    if (record && Date.now() - record.aliveAt > DEAD_AFTER_MS) {
      throw new ToolError(
        "outcome_unknown",
        "This write was started before, and its outcome was never recorded. It was not sent again. Check with a read whether it happened.",
      );
    }
    await sleep(pollMs, undefined, { signal });
  }
}
