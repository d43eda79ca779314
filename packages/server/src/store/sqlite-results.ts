import type { DatabaseSync } from "node:sqlite";
import { inTransaction } from "@internal/helpers";
import type { Store } from "./store.ts";

// In chunks, so that reading a page costs the same however large its result is.
const CHUNK_BYTES = 64 * 1024;

export function sqliteResults(
  db: DatabaseSync,
  maxBytes: number,
): Pick<Store, "putResult" | "readResult"> {
  const dropReplaced = db.prepare("DELETE FROM results WHERE expires_at <= ? OR key = ?");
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

  return {
    async putResult(key, bytes, ttlMs) {
      if (bytes.length > maxBytes) throw new RangeError("it is over limits.maxStoredBytes");
      inTransaction(db, () => {
        dropReplaced.run(Date.now(), key);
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
  };
}
