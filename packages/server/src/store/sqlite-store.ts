import { createMemoryCounter } from "./memory-counter.ts";
import { openDatabase } from "./open-database.ts";
import { sqliteResults } from "./sqlite-results.ts";
import type { Store } from "./store.ts";

const SWEEP_EVERY_MS = 60_000;

export function createSqliteStore(dir: string | undefined, maxResultBytes: number): Store {
  const db = openDatabase(dir);
  const select = db.prepare("SELECT value FROM entries WHERE key = ? AND expires_at > ?");
  const replace = db.prepare("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)");
  const insert = db.prepare(
    `INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT DO UPDATE
     SET value = excluded.value, expires_at = excluded.expires_at WHERE entries.expires_at <= ?`,
  );
  const remove = db.prepare("DELETE FROM entries WHERE key = ?");
  const count = createMemoryCounter();

  // So that an idle server does not hold on to data. A sweep that fails is the next one's job.
  const sweep = async () => {
    for (const table of ["results", "entries"]) {
      db.prepare(`DELETE FROM ${table} WHERE expires_at <= ?`).run(Date.now());
    }
  };
  const sweeper = setInterval(() => void sweep().catch(() => {}), SWEEP_EVERY_MS).unref();

  return {
    ...sqliteResults(db, maxResultBytes),
    get: async (key) => select.get(key, Date.now())?.value as string | undefined,
    set: async (key, value, ttlMs) => void replace.run(key, value, Date.now() + ttlMs),
    setIfAbsent: async (key, value, ttlMs) =>
      insert.run(key, value, Date.now() + ttlMs, Date.now()).changes === 1,
    delete: async (key) => void remove.run(key),
    count: async (key, windowMs) => count(key, windowMs),
    async close() {
      clearInterval(sweeper);
      db.close();
    },
  };
}
