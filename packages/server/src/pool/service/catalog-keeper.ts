import { isDeepStrictEqual } from "node:util";
import type { Limits } from "../../host/config/schema.ts";
import { classify, ServiceFailure } from "../../sources/failure.ts";
import type { Connection, ConnectionEvents, Deadline } from "../../sources/mcp/connection.ts";
import type { ServiceCatalog } from "../../sources/mcp/list-tools.ts";

export interface KeeperOptions {
  readonly limits: Limits;
  readonly open: (deadline: Deadline, events: ConnectionEvents) => Promise<Connection>;
  readonly list: (connection: Connection, deadline: Deadline) => Promise<ServiceCatalog>;
  /** Told when the service comes back or lists something new. */
  readonly onReady: (catalog: ServiceCatalog) => void;
  /** Told when the service starts to fail, or fails in a new way. */
  readonly onFailure: (failure: ServiceFailure) => void;
}

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
// A burst of list_changed notifications costs one listing.
const CHANGE_DELAY_MS = 250;

/** Keeps one service connected and its catalog current, in the background. */
export class CatalogKeeper {
  /** The last catalog that loaded. It outlives an outage, as the copies that hosts hold do. */
  catalog: ServiceCatalog | undefined;
  failure: ServiceFailure | undefined;
  readonly #options: KeeperOptions;
  readonly #stop = new AbortController();
  readonly #retiring = new Set<Connection>();
  #connection: Connection | undefined;
  #refreshing: Promise<void> | undefined;
  #hasChanged = false;
  #isCatchingUp = false;
  #timer: NodeJS.Timeout | undefined;
  #retryMs = 0;
  #failedAt = 0;

  readonly #events: ConnectionEvents = {
    onToolsChanged: () => {
      if (this.#hasChanged) return;
      this.#hasChanged = true;
      if (!this.#refreshing) this.#schedule(CHANGE_DELAY_MS);
    },
    onClosed: (connection, failure) => {
      if (connection !== this.#connection || this.#stop.signal.aborted) return;
      this.#connection = undefined;
      this.#fail(failure);
    },
  };

  constructor(options: KeeperOptions) {
    this.#options = options;
  }

  /** The open connection, whose tools are those of `catalog`. */
  get connection(): Connection | undefined {
    return this.#connection;
  }

  /** Whether the service has announced a change that `catalog` does not show yet. */
  get isStale(): boolean {
    return this.#hasChanged || this.#isCatchingUp;
  }

  /** Lists the tools again, connecting if need be. Concurrent askers share one attempt. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.#refresh().finally(() => {
      this.#refreshing = undefined;
      this.#isCatchingUp = false;
      if (this.#hasChanged && !this.failure) this.#schedule(CHANGE_DELAY_MS);
    });
    return this.#refreshing;
  }

  /** Ends with a listing that began after the last announced change, since no earlier one shows it. */
  async catchUp(): Promise<true> {
    if (this.#hasChanged) await this.#refreshing;
    await this.refresh();
    return true;
  }

  /** Gives up a connection that the service no longer knows. */
  discard(connection: Connection): void {
    if (this.#connection === connection) this.#connection = undefined;
    this.#retiring.add(connection);
    void connection.retire().then(() => this.#retiring.delete(connection));
  }

  async close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#timer);
    await this.#refreshing;
    const connections = [this.#connection, ...this.#retiring];
    // A call that is still queued must learn that it was never sent.
    this.#connection = undefined;
    this.failure = new ServiceFailure("unreachable", "the pool server is stopping");
    await Promise.all(connections.map(async (open) => open?.close()));
  }

  async #refresh(): Promise<void> {
    const { limits, onReady } = this.#options;
    clearTimeout(this.#timer);
    this.#isCatchingUp = this.#hasChanged;
    this.#hasChanged = false;
    const timeout = limits.catalogLoadMs;
    // Not `AbortSignal.timeout`, whose listeners would keep each listing alive until it fires.
    const attempt = new AbortController();
    const { signal } = attempt;
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, timeout).unref();
    this.#stop.signal.addEventListener("abort", giveUp);
    try {
      this.#stop.signal.throwIfAborted();
      const [connection, catalog] = await this.#load({ signal, timeout });
      this.#connection = connection;
      // An equal catalog keeps its identity, so that pools need not rebuild theirs.
      const isNew = !isDeepStrictEqual(catalog, this.catalog);
      if (isNew) this.catalog = catalog;
      if (isNew || this.failure) onReady(catalog);
      this.failure = undefined;
      this.#schedule(limits.catalogRefreshMs);
    } catch (error) {
      if (this.#stop.signal.aborted) return;
      const tooSlow = new ServiceFailure("timeout", `its tools did not load within ${timeout} ms`);
      this.#fail(signal.aborted ? tooSlow : classify(error));
    } finally {
      clearTimeout(timer);
      this.#stop.signal.removeEventListener("abort", giveUp);
    }
  }

  async #load(deadline: Deadline): Promise<[Connection, ServiceCatalog]> {
    const { open, list } = this.#options;
    const current = this.#connection;
    if (current) {
      try {
        return [current, await list(current, deadline)];
      } catch (error) {
        if (this.#stop.signal.aborted) throw error;
        this.discard(current);
      }
    }
    const fresh = await open(deadline, this.#events);
    try {
      return [fresh, await list(fresh, deadline)];
    } catch (error) {
      await fresh.close();
      throw error;
    }
  }

  #fail(failure: ServiceFailure): void {
    if (failure.message !== this.failure?.message) this.#options.onFailure(failure);
    this.failure = failure;
    // Only a quiet spell resets the back-off: a child may start well and crash each time.
    const wasStable = Date.now() - this.#failedAt > 2 * LONGEST_RETRY_MS;
    this.#retryMs = wasStable ? FIRST_RETRY_MS : Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    this.#failedAt = Date.now();
    this.#schedule(this.#retryMs);
  }

  #schedule(delayMs: number): void {
    clearTimeout(this.#timer);
    if (this.#stop.signal.aborted) return;
    this.#timer = setTimeout(() => void this.refresh(), delayMs).unref();
  }
}
