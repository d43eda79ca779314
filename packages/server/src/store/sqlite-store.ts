import { inTransaction, openDatabase } from "./open-database.ts";
import type { Store } from "./store.ts";

// In chunks, so that reading a page costs the same however large its result is.
const CHUNK_BYTES = 64 * 1024;
const SWEEP_EVERY_MS = 60_000;

export function createSqliteStore(dir: string | undefined, maxBytes: number): Store {
  const db = openDatabase(dir);
  const dropExpired = db.prepare("DELETE FROM results WHERE expires_at <= ?");
  const usedBytes = db.prepare("SELECT total(total_bytes) AS used FROM results");
  const dropOldest = db.prepare(
    "DELETE FROM results WHERE id = (SELECT min(id) FROM results) RETURNING total_bytes",
  );
  const addResult = db.prepare(
    "INSERT INTO results (key, total_bytes, expires_at) VALUES (?, ?, ?)",
  );
  const addChunk = db.prepare("INSERT INTO result_chunks VALUES (?, ?, ?)");
  const findResult = db.prepare(
    "SELECT id, total_bytes FROM results WHERE key = ? AND expires_at > ?",
  );
  const readChunks = db.prepare(
    "SELECT bytes FROM result_chunks WHERE result_id = ? AND start >= ? AND start < ? ORDER BY start",
  );

  // So that an idle server does not hold on to data. A sweep that fails is simply the next one's job.
  const sweep = () => void Promise.try(() => dropExpired.run(Date.now())).catch(() => {});
  const sweeper = setInterval(sweep, SWEEP_EVERY_MS).unref();

  return {
    async putResult(key, bytes, ttlMs) {
      if (bytes.length > maxBytes) throw new RangeError("it is over limits.maxStoredBytes");
      inTransaction(db, () => {
        dropExpired.run(Date.now());
        let used = Number(usedBytes.get()?.used);
        while (used + bytes.length > maxBytes) used -= Number(dropOldest.get()?.total_bytes);
        const id = addResult.run(key, bytes.length, Date.now() + ttlMs).lastInsertRowid;
        for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
          addChunk.run(id, start, bytes.subarray(start, start + CHUNK_BYTES));
        }
      });
    },

    async readResult(key, offset, length) {
      const result = findResult.get(key, Date.now());
      if (!result) return undefined;
      const skipped = offset % CHUNK_BYTES;
      const chunks = readChunks.all(Number(result.id), offset - skipped, offset + length);
      const bytes = Buffer.concat(chunks.map((chunk) => chunk.bytes as Uint8Array));
      return {
        bytes: bytes.subarray(skipped, skipped + length),
        totalBytes: Number(result.total_bytes),
      };
    },

    async close() {
      clearInterval(sweeper);
      db.close();
    },
  };
}
