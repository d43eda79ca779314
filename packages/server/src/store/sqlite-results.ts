import type { DatabaseSync } from "node:sqlite";
import { inTurn } from "../core/heavy-work.ts";
import type { SqliteWriter } from "./sqlite-writer.ts";
import type { Store } from "./store.ts";

// In chunks, so that reading a page costs the same however large its result is.
const CHUNK_BYTES = 64 * 1024;

const OWNED = `owned AS (
  SELECT id, key, total_bytes AS bytes, coalesce(agent, '') AS agent, coalesce(person, '') AS person
  FROM results LEFT JOIN result_owners ON result_id = id)`;

const DISPLACES_OTHERS = `WITH ${OWNED}
  SELECT 1 WHERE :size * 2 > :max AND :size > :max - (
    SELECT total(bytes) FROM owned WHERE agent <> :agent OR person <> :person)`;

/** Drops the oldest results of the heaviest agent's heaviest person, as far as room is lacking. */
const MAKE_ROOM = `WITH ${OWNED},
  lacking AS (SELECT total(total_bytes) - :max AS bytes FROM results),
  heaviest AS (
    SELECT agent, person FROM owned GROUP BY agent, person HAVING sum(key <> :key) > 0
    ORDER BY sum(sum(bytes)) OVER (PARTITION BY agent) DESC, sum(bytes) DESC LIMIT 1),
  theirs AS (
    SELECT id, sum(bytes) OVER (ORDER BY id) - bytes AS bytes_before
    FROM owned JOIN heaviest USING (agent, person) WHERE key <> :key)
  DELETE FROM results WHERE (SELECT bytes FROM lacking) > 0
    AND id IN (SELECT id FROM theirs WHERE bytes_before < (SELECT bytes FROM lacking))`;

const ADD_CHUNKS = `WITH RECURSIVE starts (at) AS (
    SELECT 0 UNION ALL SELECT at + ${CHUNK_BYTES} FROM starts WHERE at + ${CHUNK_BYTES} < :size)
  INSERT INTO result_chunks
  SELECT id, at, substr(:bytes, at + 1, ${CHUNK_BYTES}) FROM starts, results
  WHERE key = :key AND at < :size`;

export function sqliteResults(
  db: DatabaseSync,
  writer: SqliteWriter,
  max: number,
): Pick<Store, "putResult" | "readResult"> {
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

  return {
    async putResult(key, bytes, ttlMs, { agent = "", person = "" } = {}) {
      const [size, now] = [bytes.length, Date.now()];
      if (size > max) throw new RangeError("it is over limits.maxStoredBytes");
      const copy = await inTurn(size, () => new Uint8Array(bytes));
      await writer.write(
        { sql: "DELETE FROM results WHERE expires_at <= :now OR key = :key", params: { now, key } },
        {
          sql: DISPLACES_OTHERS,
          params: { size, max, agent, person },
          refusal: "it is over half of limits.maxStoredBytes, and others need that room",
        },
        {
          sql: "INSERT INTO results (key, total_bytes, expires_at) VALUES (:key, :size, :until)",
          params: { key, size, until: now + ttlMs },
        },
        {
          sql: "INSERT OR REPLACE INTO result_owners VALUES (last_insert_rowid(), :agent, :person)",
          params: { agent, person },
        },
        { sql: MAKE_ROOM, params: { key, max }, repeats: true },
        { sql: ADD_CHUNKS, params: { key, size, bytes: copy }, handsOver: copy.buffer },
      );
    },

    async readResult(key, offset, length) {
      const totalBytes = Number(findResult.get(key, Date.now())?.total_bytes ?? 0);
      return inTurn(Math.min(length, totalBytes - offset), () => readSlice(key, offset, length));
    },
  };
}
