import { createMemoryCounter } from "./memory-counter.ts";
import { openDatabase } from "./open-database.ts";
import { sqliteResults } from "./sqlite-results.ts";
import { directWriter, threadWriter } from "./sqlite-writer.ts";
import type { Store } from "./store.ts";

const SWEEP_EVERY_MS = 60_000;
const TABLES = ["results", "entries"];
const REPLACE = "INSERT OR REPLACE INTO entries VALUES (:key, :value, :until)";
const INSERT = `INSERT INTO entries VALUES (:key, :value, :until) ON CONFLICT DO UPDATE
  SET value = excluded.value, expires_at = excluded.expires_at WHERE entries.expires_at <= :now`;
const USAGE = `SELECT (SELECT total(total_bytes) FROM results) AS resultBytes,
  page_count * page_size AS fileBytes FROM pragma_page_count, pragma_page_size`;

export function createSqliteStore(dir: string | undefined, maxResultBytes: number): Store {
  const db = openDatabase(dir);
  const file = dir === undefined ? null : db.location();
  const writer = file ? threadWriter(file) : directWriter(db);
  const select = db.prepare("SELECT value FROM entries WHERE key = ? AND expires_at > ?");
  const count = createMemoryCounter();

  // So that an idle server does not hold on to data. A sweep that fails is the next one's job.
  const sweep = async () => {
    const params = { now: Date.now() };
    const expired = TABLES.map((table) => `FROM ${table} WHERE expires_at <= :now`).filter((rows) =>
      db.prepare(`SELECT 1 ${rows}`).get(params),
    );
    for (const rows of expired) await writer.write({ sql: `DELETE ${rows}`, params });
  };
  const sweeper = setInterval(() => void sweep().catch(() => {}), SWEEP_EVERY_MS).unref();

  return {
    ...sqliteResults(db, writer, maxResultBytes),
    get: async (key) => select.get(key, Date.now())?.value as string | undefined,
    async set(key, value, ttlMs) {
      await writer.write({ sql: REPLACE, params: { key, value, until: Date.now() + ttlMs } });
    },
    async setIfAbsent(key, value, ttlMs) {
      const now = Date.now();
      const params = { key, value, now, until: now + ttlMs };
      return (await writer.write({ sql: INSERT, params })) === 1;
    },
    async delete(key) {
      await writer.write({ sql: "DELETE FROM entries WHERE key = :key", params: { key } });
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
