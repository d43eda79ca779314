import { isDeepStrictEqual } from "node:util";
import type { Limits } from "../config/schema.ts";
import type { Connection, Deadline } from "./connection.ts";
import { classify, ServiceFailure } from "./failure.ts";
import type { ServiceCatalog } from "./list-tools.ts";

export interface KeeperOptions {
  readonly limits: Limits;
  readonly open: (deadline: Deadline) => Promise<Connection>;
  readonly list: (connection: Connection, deadline: Deadline) => Promise<ServiceCatalog>;
  /** Told when the service comes back or lists something new. */
  readonly onReady: (catalog: ServiceCatalog) => void;
  /** Told when the service starts to fail, or fails in a new way. */
  readonly onFailure: (failure: ServiceFailure) => void;
}

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;

/** Keeps one service connected and its catalog current, in the background. */
export class CatalogKeeper {
  /** The last catalog that loaded. It outlives an outage, as the copies that hosts hold do. */
  catalog: ServiceCatalog | undefined;
  failure: ServiceFailure | undefined;
  readonly #options: KeeperOptions;
  readonly #stop = new AbortController();
  #connection: Connection | undefined;
  #refreshing: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #retryMs = FIRST_RETRY_MS;

  constructor(options: KeeperOptions) {
    this.#options = options;
  }

  /** The open connection, whose tools are those of `catalog`. */
  get connection(): Connection | undefined {
    return this.#connection;
  }

  /** Lists the tools again, connecting if need be. Concurrent askers share one attempt. */
  refresh(): Promise<void> {
    this.#refreshing ??= this.#refresh().finally(() => {
      this.#refreshing = undefined;
    });
    return this.#refreshing;
  }

  /** Gives up a connection that the service no longer knows. */
  discard(connection: Connection): void {
    if (this.#connection === connection) this.#connection = undefined;
    connection.retire();
  }

  async close(): Promise<void> {
    this.#stop.abort();
    clearTimeout(this.#timer);
    await this.#refreshing;
    await this.#connection?.close();
  }

  async #refresh(): Promise<void> {
    const { limits, onReady, onFailure } = this.#options;
    clearTimeout(this.#timer);
    const timeout = limits.catalogLoadMs;
    const signal = AbortSignal.any([this.#stop.signal, AbortSignal.timeout(timeout)]);
    let nextInMs = limits.catalogRefreshMs;
    try {
      const [connection, catalog] = await this.#load({ signal, timeout });
      this.#connection = connection;
      // An equal catalog keeps its identity, so that pools need not rebuild theirs.
      const isNew = !isDeepStrictEqual(catalog, this.catalog);
      if (isNew) this.catalog = catalog;
      if (isNew || this.failure) onReady(catalog);
      this.failure = undefined;
      this.#retryMs = FIRST_RETRY_MS;
    } catch (error) {
      if (this.#stop.signal.aborted) return;
      const failure = signal.aborted
        ? new ServiceFailure("timeout", `its tools did not load within ${timeout} ms`)
        : classify(error);
      if (failure.message !== this.failure?.message) onFailure(failure);
      this.failure = failure;
      nextInMs = this.#retryMs;
      this.#retryMs = Math.min(this.#retryMs * 2, LONGEST_RETRY_MS);
    }
    if (this.#stop.signal.aborted) return;
    this.#timer = setTimeout(() => void this.refresh(), nextInMs).unref();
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
    const fresh = await open(deadline);
    try {
      return [fresh, await list(fresh, deadline)];
    } catch (error) {
      await fresh.close();
      throw error;
    }
  }
}
