import type { DatabaseSync, SQLInputValue, StatementSync } from "node:sqlite";
import { Worker } from "node:worker_threads";

/** One statement of a transaction. */
interface Step {
  readonly sql: string;
  readonly params: Record<string, SQLInputValue>;
  /** Runs it again until it changes no row. */
  readonly repeats?: boolean;
  /** Makes it a check: if it finds a row, the transaction is undone and fails with these words. */
  readonly refusal?: string;
  /** The memory of a large parameter, which the writer takes over instead of copying it. */
  readonly handsOver?: ArrayBuffer;
}

export interface SqliteWriter {
  /** Runs the steps as one transaction, and gives the number of rows that the last one changed. */
  write(...steps: Step[]): Promise<number>;
  close(): Promise<void>;
}

interface Job {
  readonly steps: Step[];
  /** Past this time, on the clock of `process.hrtime`, it waits for no lock. */
  readonly giveUpAt: bigint;
}

const LOCK_WAIT_NS = 2_000_000_000n;

/** For a database that no other process can lock, and that is never flushed to a disk. */
export function directWriter(db: DatabaseSync): SqliteWriter {
  const prepared = new Map<string, StatementSync>();
  return { write: async (...steps) => runSteps(db, steps, prepared), close: async () => {} };
}

/** Writes on a thread, so that no call waits for a flush or a lock but the one that needs it. */
export function threadWriter(file: string): SqliteWriter {
  const waiting: PromiseWithResolvers<number>[] = [];
  let thread: Worker | undefined;
  let isClosed = false;

  function start(): Worker {
    // From text rather than from a file, which an app's bundler would leave behind.
    const source = `(${serveJobs.toString()})(${runSteps.toString()})`;
    const worker = new Worker(source, { eval: true, workerData: file, execArgv: [] });
    let failure = new Error("the store is closed");
    worker.on("message", (answer: number | string) => {
      const job = waiting.shift();
      if (waiting.length === 0 && !isClosed) worker.unref();
      if (typeof answer === "number") job?.resolve(answer);
      else job?.reject(new Error(answer));
    });
    worker.on("error", (error: Error) => {
      failure = error;
    });
    worker.on("exit", () => {
      thread = undefined;
      for (const job of waiting.splice(0)) job.reject(failure);
    });
    return worker;
  }

  return {
    async write(...steps) {
      if (isClosed) throw new Error("the store is closed");
      const job = Promise.withResolvers<number>();
      thread ??= start();
      thread.ref();
      thread.postMessage(
        { steps, giveUpAt: process.hrtime.bigint() + LOCK_WAIT_NS } satisfies Job,
        steps.flatMap(({ handsOver }) => handsOver ?? []),
      );
      waiting.push(job);
      return job.promise;
    },
    async close() {
      isClosed = true;
      const ended = thread && new Promise((resolve) => thread?.on("exit", resolve));
      thread?.ref();
      thread?.postMessage(undefined);
      await ended;
    },
  };
}

// The two functions below run on the thread as text, so they may use nothing from this module.

function runSteps(db: DatabaseSync, steps: Step[], prepared: Map<string, StatementSync>): number {
  db.exec("BEGIN IMMEDIATE");
  try {
    let changes = 0;
    for (const { sql, params, repeats, refusal, handsOver } of steps) {
      const statement = prepared.get(sql) ?? db.prepare(sql);
      // Only the collector frees a statement. A kept one would hold on to a large parameter.
      if (!handsOver) prepared.set(sql, statement);
      if (refusal === undefined) {
        do changes = Number(statement.run(params).changes);
        while (repeats && changes > 0);
      } else if (statement.get(params)) throw new Error(refusal);
    }
    db.exec("COMMIT");
    return changes;
  } finally {
    if (db.isTransaction) db.exec("ROLLBACK");
  }
}

function serveJobs(run: typeof runSteps): void {
  const { parentPort, workerData } = process.getBuiltinModule("node:worker_threads");
  const db = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(workerData);
  // A write's key must outlast a power cut.
  db.exec("PRAGMA synchronous = FULL");
  const prepared = new Map<string, StatementSync>();
  parentPort?.on("message", (job: Job | undefined) => {
    if (!job) {
      db.close();
      return parentPort.close();
    }
    try {
      const waitMs = Math.max(0, Number((job.giveUpAt - process.hrtime.bigint()) / 1_000_000n));
      db.exec(`PRAGMA busy_timeout = ${waitMs}`);
      parentPort.postMessage(run(db, job.steps, prepared));
    } catch (error) {
      parentPort.postMessage((error as Error).message);
    }
  });
}
