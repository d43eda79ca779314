import type { DatabaseSync } from "node:sqlite";
import { Thread } from "@internal/threads";
import { isLarge, ownTurn } from "../core/event-loop.ts";
import { createMemoryCounter } from "./memory-counter.ts";
import { openDatabase } from "./open-database.ts";
import { CHUNK_BYTES, type Change, changesTo, STATEMENTS } from "./sqlite-changes.ts";
import type { Job } from "./sqlite-worker.ts";
import { type Store, takeOver } from "./store.ts";
import { THREAD_CODE } from "./thread-code.ts";

const SWEEP_EVERY_MS = 60_000;
const ANY_EXPIRED = `SELECT 1 FROM results WHERE expires_at <= :now
  UNION ALL SELECT 1 FROM entries WHERE expires_at <= :now`;
const USAGE = `SELECT (${STATEMENTS.total}) AS resultBytes,
  page_count * page_size AS fileBytes FROM pragma_page_count, pragma_page_size`;

export function createSqliteStore(dir: string | undefined, max: number): Store {
  const db = openDatabase(dir);
  const file = dir === undefined ? null : db.location();
  const writer = file ? threadWriter(file) : directWriter(db);
  const count = createMemoryCounter();
  const findEntry = db.prepare("SELECT value FROM entries WHERE key = ? AND expires_at > ?");
  const findResult = db.prepare(
    "SELECT id, total_bytes FROM results WHERE key = ? AND expires_at > ?",
  );
  const readChunks = db.prepare(
    "SELECT bytes FROM result_chunks WHERE result_id = ? AND start >= ? AND start < ? ORDER BY start",
  );

  function readSlice(key: string, offset: number, length: number) {
    // One snapshot, or the writer could give this result's id to another between the two reads.
    db.exec("BEGIN");
    try {
      const result = findResult.get(key, Date.now());
      if (!result) return undefined;
      const skipped = offset % CHUNK_BYTES;
      const chunks = readChunks.all(Number(result.id), offset - skipped, offset + length);
      const bytes = Buffer.concat(chunks.map((chunk) => chunk.bytes as Uint8Array));
      return {
        bytes: bytes.subarray(skipped, skipped + length),
        totalBytes: Number(result.total_bytes),
      };
    } finally {
      db.exec("COMMIT");
    }
  }

  // So that an idle server does not hold on to data. A sweep that fails is the next one's job.
  const sweep = async () => {
    if (db.prepare(ANY_EXPIRED).get({ now: Date.now() })) await writer.write({ kind: "sweep" });
  };
  const sweeper = setInterval(() => void sweep().catch(() => {}), SWEEP_EVERY_MS).unref();

  return {
    async putResult(key, bytes, ttlMs, { agent = "", person = "" } = {}) {
      if (bytes.length > max) throw new RangeError("it is over limits.maxStoredBytes");
      const own = await takeOver(bytes);
      const result = { key, bytes: own, until: Date.now() + ttlMs, agent, person, max };
      await writer.write({ kind: "putResult", result }, [own.buffer]);
    },
    async readResult(key, offset, length) {
      const totalBytes = Number(findResult.get(key, Date.now())?.total_bytes ?? 0);
      if (isLarge(Math.min(length, totalBytes - offset))) await ownTurn();
      return readSlice(key, offset, length);
    },
    get: async (key) => findEntry.get(key, Date.now())?.value as string | undefined,
    async set(key, value, ttlMs) {
      await writer.write({ kind: "set", params: [key, value, Date.now() + ttlMs] });
    },
    setIfAbsent: (key, value, ttlMs) =>
      writer.write({ kind: "setIfAbsent", params: [key, value, Date.now() + ttlMs, Date.now()] }),
    async delete(key) {
      await writer.write({ kind: "delete", params: [key] });
    },
    count: async (key, windowMs) => count(key, windowMs),
    async usage() {
      const { resultBytes, fileBytes } = db.prepare(USAGE).get() ?? {};
      return { resultBytes: Number(resultBytes), fileBytes: Number(fileBytes) };
    },
    async close() {
      clearInterval(sweeper);
      await writer.close();
      db.close();
    },
  };
}

interface SqliteWriter {
  /** The memory in `transfer` is taken over instead of being copied. */
  write(change: Change, transfer?: ArrayBuffer[]): Promise<boolean>;
  close(): Promise<void>;
}

/** For a database that no other process can lock, and that is never flushed to a disk. */
function directWriter(db: DatabaseSync): SqliteWriter {
  const apply = changesTo(db);
  return { write: async (change) => apply(change, Date.now()), close: async () => {} };
}

/** Writes on a thread, so that no call waits for a flush or a lock but the one that needs it. */
function threadWriter(file: string): SqliteWriter {
  const thread = new Thread<Job | "close", boolean>(THREAD_CODE, { data: file });
  let isClosed = false;
  return {
    async write(change, transfer = []) {
      if (isClosed) throw new Error("the store is closed");
      const job = { change, now: Date.now(), askedAt: process.hrtime.bigint() };
      return thread.ask(job, { transfer });
    },
    async close() {
      isClosed = true;
      if (thread.isRunning) await thread.ask("close").catch(() => {});
      await thread.stop();
    },
  };
}
