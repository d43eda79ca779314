import type { DatabaseSync } from "node:sqlite";

/**
 * Runs `work` under the database's write lock, and undoes it if it throws.
 *
 * @example const row = inTransaction(db, () => take.get(key));
 */
export function inTransaction<T>(db: DatabaseSync, work: () => T): T {
  db.exec("BEGIN IMMEDIATE");
  try {
    const result = work();
    db.exec("COMMIT");
    return result;
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
  }
}
