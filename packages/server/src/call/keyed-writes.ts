import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { agentWideKey, ownedKey, type RequesterInPool } from "../core/call-context.ts";
import { InFlight } from "../core/in-flight.ts";
import { sortedJson } from "../core/json.ts";
import type { Limits } from "../core/limits.ts";
import type { Logger } from "../core/logger.ts";
import { mayHaveRun, type Outcome, ToolError } from "../core/outcome.ts";
import { type HeldMemory, type Quotas, SHARE_IS_FULL } from "../limits/quotas.ts";
import { NOT_DURABLE, type Store } from "../store/store.ts";
import { StoredWrite } from "./stored-write.ts";

export interface KeyedWrite extends RequesterInPool {
  readonly key: string;
  /** Whether the model wrote the key, so that another caller's model may well write the same. */
  readonly isModelsKey: boolean;
  /** What makes two calls the same write: the tool and its arguments. */
  readonly call: unknown;
  /** Ends the wait for an earlier call. It does not stop a write. */
  readonly signal: AbortSignal;
  /** An earlier call's outcome counts against this. */
  readonly held: HeldMemory;
}

const MAX_INLINE_BYTES = 64 * 1024;
const ALWAYS_INLINE_BYTES = 1024;
const KEEP_ALIVE_MS = 1000;
// Judging a live server dead is safe: the repeat is told "unknown", and does not run.
const DEAD_AFTER_MS = 6000;
// After an outage of the store every record looks dead, until its server has caught up.
const WATCH_AT_LEAST_MS = 1500;
const FIRST_POLL_MS = 10;
const LONGEST_POLL_MS = 250;
const RETRY_MS = 250;
// How long a claim that the store did not confirm may still arrive there.
const LATE_CLAIM_MS = 60_000;

/**
 * Runs each key's write at most once, across restarts and replicas.
 *
 * A key belongs to one owner in one pool. A repeat gets the first call's outcome, an error
 * included, and waits for it if that call is still running. If its server died, the repeat gets
 * `outcome_unknown` within about six seconds. The order of arguments does not make two calls
 * differ. A key on `execute_code` covers the whole program, and is free again if the program failed
 * without writing.
 */
export class KeyedWrites {
  /** What the store failed to take, and is being told again. */
  readonly owed = new InFlight();
  readonly isDurable: boolean;
  readonly #store: Store;
  readonly #logger: Logger;
  readonly #quotas: Quotas;
  #isClosed = false;

  constructor(store: Store, quotas: Quotas, logger: Logger, isDurable: boolean) {
    this.#quotas = quotas;
    this.isDurable = isDurable;
    this.#store = store;
    this.#logger = logger;
  }

  /** The outcome of an earlier call with this key, once that has ended. It claims nothing. */
  recall(write: KeyedWrite): Promise<Outcome | undefined> {
    return this.#earlier(this.#recordOf(write), write);
  }

  requireDurable(requester: RequesterInPool): void {
    if (this.isDurable) return;
    const fix = `${NOT_DURABLE} To accept that a replayed write can run twice, set "idempotentWrites: false" in the app.`;
    this.#warn(requester, fix, "A keyed write was refused");
    throw new ToolError(
      "store_unavailable",
      `The pool could not promise to run this write only once, so it was not sent. Tell the user that the pool's operator must fix this. ${fix}`,
    );
  }

  async once(
    write: KeyedWrite,
    limits: Limits,
    run: () => Promise<Outcome>,
  ): Promise<{ outcome: Outcome; isRepeat: boolean }> {
    this.requireDurable(write);
    const ttlMs = limits.writeKeyTtlMs;
    const stored = this.#recordOf(write);
    do {
      const earlier = await this.#earlier(stored, write);
      if (earlier) return { outcome: earlier, isRepeat: true };
      this.#requireRoom(write, limits);
    } while (!(await this.#needingStore(write, this.#claim(stored, ttlMs))));

    // Heartbeats are written one after another. Otherwise a late one could replace the outcome.
    let alive = Promise.resolve();
    const timer = setInterval(() => {
      alive = alive.then(() => stored.keepAlive(ttlMs)).catch(() => {});
    }, KEEP_ALIVE_MS);
    const outcome = await run().finally(() => clearInterval(timer));
    await alive;

    // A large outcome goes with the results, which can be dropped. A heavy writer's go there sooner.
    const written = this.#quotas.records(ttlMs);
    const heavyBytes = Math.min(limits.maxWriteRecordBytes, limits.maxStoredBytes) / 8;
    const maxInlineBytes = written.isAt(heavyBytes, write) ? ALWAYS_INLINE_BYTES : MAX_INLINE_BYTES;
    const record = mayHaveRun(outcome)
      ? async () => written.add(write, await stored.finish(outcome, ttlMs, maxInlineBytes))
      : () => stored.release();
    await record().catch((error: unknown) => {
      this.#warn(write, error, "A keyed write's outcome could not be stored. Trying again.");
      this.#keepTrying(ttlMs, () => record().then(() => true));
    });
    return { outcome, isRepeat: false };
  }

  close(): void {
    this.#isClosed = true;
  }

  #requireRoom(write: KeyedWrite, { maxWriteRecordBytes, writeKeyTtlMs }: Limits): void {
    if (!this.#quotas.records(writeKeyTtlMs).isAt(maxWriteRecordBytes, write)) return;
    throw new ToolError(
      "too_many_writes",
      "The records of this caller's writes fill its share of the store, so this one was not sent. Tell the user that the pool's operator can raise limits.maxWriteRecordBytes.",
    );
  }

  async #claim(stored: StoredWrite, ttlMs: number): Promise<boolean> {
    try {
      return await stored.claim(ttlMs);
    } catch (error) {
      // The claim may land all the same, and would hold the key for a write that never ran.
      let watchUntil: number | undefined;
      this.#keepTrying(ttlMs, async () => {
        const wasHeld = await stored.release();
        watchUntil ??= performance.now() + LATE_CLAIM_MS;
        return wasHeld || performance.now() > watchUntil;
      });
      throw error;
    }
  }

  #keepTrying(forMs: number, isDone: () => Promise<boolean>): void {
    const giveUpAt = performance.now() + forMs;
    const tryUntilDone = async () => {
      // However much is owed, the store is asked only so often in all.
      do await sleep(Math.max(RETRY_MS, this.owed.size), undefined, { ref: false });
      while (
        !this.#isClosed &&
        performance.now() < giveUpAt &&
        !(await isDone().catch(() => false))
      );
    };
    void this.owed.track(tryUntilDone());
  }

  async #earlier(stored: StoredWrite, write: KeyedWrite): Promise<Outcome | undefined> {
    const outcomes = Promise.all([awaitEarlier(stored, write), this.#beforeOwnerKeys(write)]);
    const [own, agentWide] = await this.#needingStore(write, outcomes);
    return own ?? agentWide;
  }

  /** The outcome of this very write, if a release that had no owner keys ran it. */
  async #beforeOwnerKeys(write: KeyedWrite): Promise<Outcome | undefined> {
    if (write.ownerKey === undefined) return undefined;
    const stored = this.#recordOf({ ...write, ownerKey: undefined });
    if (!(await stored.isOfUnknownOwner())) return undefined;
    if (!write.isModelsKey) return awaitEarlier(stored, write);
    throw new ToolError(
      "outcome_unknown",
      "A write with this key and these arguments was sent before, perhaps for another caller. It was not sent again. Check with a read, and use a new key if it is still needed.",
      "unknown",
    );
  }

  #recordOf(write: KeyedWrite): StoredWrite {
    // An agent alone keeps the key that every release knows, since replicas are upgraded one by one.
    const isAlone = !write.person && write.ownerKey === undefined;
    const key = `write:${hash("sha256", (isAlone ? agentWideKey : ownedKey)(write, write.key))}`;
    return new StoredWrite(this.#store, key, hash("sha256", sortedJson(write.call)), write);
  }

  async #needingStore<T>(write: KeyedWrite, step: Promise<T>): Promise<T> {
    try {
      return await step;
    } catch (error) {
      if (error instanceof ToolError || write.signal.aborted) throw error;
      this.#warn(write, error, "A keyed write was refused: the store is down");
      throw new ToolError(
        "store_unavailable",
        "The pool cannot check whether this write has already run, so it was not sent. Try again later with the same key.",
      );
    }
  }

  #warn({ agent, pool }: RequesterInPool, error: unknown, message: string): void {
    this.#logger.warn({ agent, pool, reason: String(error) }, message);
  }
}

/** The outcome of an earlier call with this key, or `undefined` if the key is free. */
async function awaitEarlier(
  stored: StoredWrite,
  { signal, held }: KeyedWrite,
): Promise<Outcome | undefined> {
  const onBytes = (bytes: number) => {
    if (held.add(bytes)) return;
    throw new ToolError(
      "reply_too_large",
      `This write has already run, and its result cannot be read now (${SHARE_IS_FULL}). Ask again with the same key.`,
      "unknown",
    );
  };
  let lastSign = { aliveAt: 0, seenAt: 0 };
  for (let pollMs = FIRST_POLL_MS; ; pollMs = Math.min(2 * pollMs, LONGEST_POLL_MS)) {
    const record = await stored.read();
    if (record?.state !== "running") return record && stored.outcomeOf(record, onBytes);
    const { aliveAt } = record;
    if (aliveAt !== lastSign.aliveAt) lastSign = { aliveAt, seenAt: performance.now() };
    const silentMs = performance.now() - lastSign.seenAt;
    // An old heartbeat only shortens the wait, since the other server's clock may be wrong.
    const looksDead = Date.now() - aliveAt > DEAD_AFTER_MS;
    if (silentMs >= (looksDead ? WATCH_AT_LEAST_MS : DEAD_AFTER_MS)) {
      throw new ToolError(
        "outcome_unknown",
        "This write was started before, and its outcome was never recorded. It was not sent again. Check with a read whether it happened.",
        "unknown",
      );
    }
    await sleep(pollMs, undefined, { signal });
  }
}
