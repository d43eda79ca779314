import { isDeepStrictEqual } from "node:util";
import { within } from "@internal/helpers";
import type { Listing } from "../../sources/source.ts";
import type { SavedCatalog } from "../../store/saved-catalog.ts";
import type { ServiceLog } from "./service-log.ts";
import { Session } from "./session.ts";
import type { PoolSession, SessionParts } from "./shared-session.ts";
import type { ServiceCatalog } from "./tool-set.ts";

export interface Demand {
  /** How long it stays connected with no call. */
  readonly idleMs: number;
  /** Absent where a listing asks no service, so that there is nothing to save. */
  readonly saved: SavedCatalog | undefined;
}

/**
 * The session on the pool's own credential, for a service that connects on first use. Only a
 * request makes it list, so it needs no time of its own between requests.
 */
export class OnDemandSession implements PoolSession {
  readonly session: Session;
  readonly firstListing = Promise.resolve();
  readonly #parts: SessionParts;
  readonly #demand: Demand;
  readonly #waits = new WeakMap<Promise<void>, Promise<void>>();
  #restored: Promise<void> | undefined;
  /** These times are on the wall clock, which goes on while the process is frozen. */
  #listedAt = 0;
  #lastSaved: { readonly catalog: ServiceCatalog; readonly at: number } | undefined;
  #idleTimer: NodeJS.Timeout | undefined;
  #isAwake = false;

  constructor(parts: SessionParts, demand: Demand, log: ServiceLog, onBack: () => void) {
    this.#parts = parts;
    this.#demand = demand;
    this.session = new Session({
      ...parts,
      read: (listing) => this.#readAndSave(listing),
      mayWatch: () => true,
      onChanged: () => {},
      onSettled: (session, before) => {
        log.settled(session, before);
        if (session.failure) return;
        this.#listedAt = Date.now();
        this.#isAwake = true;
        if (!this.#idleTimer) this.#stopWhenIdle();
        if (before.failure || session.catalog?.toolSet !== before.catalog?.toolSet) onBack();
      },
      onOutput: log.printed,
    });
  }

  get isIdle(): boolean {
    const { failure, isListing } = this.session;
    return !this.#isAwake && !failure && !isListing;
  }

  /** Waits a while for a catalog that is fit to show. A saved one is, and then no service is asked. */
  async ready(): Promise<void> {
    this.#restored ??= this.#restore();
    await this.#restored;
    if (this.#isDue()) await this.#list();
  }

  async beforeCall(asPerson: boolean): Promise<void> {
    this.#stopWhenIdle();
    // Only a connection shows whether the service keeps a session for each person.
    if (asPerson && !this.#isAwake && !this.session.failure) await this.#list();
  }

  close(): Promise<void> {
    clearTimeout(this.#idleTimer);
    return this.session.close();
  }

  #isDue(): boolean {
    const { catalog, failure, dueAt, hasChanged } = this.session;
    if (failure) return failure.kind === "needs_sign_in" || performance.now() >= dueAt;
    const { catalogRefreshMs, savedCatalogMs } = this.#parts.limits;
    const maxAgeMs = this.#isAwake ? catalogRefreshMs : savedCatalogMs;
    return !catalog || hasChanged || Math.abs(Date.now() - this.#listedAt) >= maxAgeMs;
  }

  /** The wait belongs to the attempt, or a service that hangs would hold up every request. */
  #list(): Promise<void> {
    const listing = this.session.refresh();
    const wait = this.#waits.get(listing) ?? within(this.#parts.limits.catalogWaitMs, listing);
    this.#waits.set(listing, wait);
    return wait;
  }

  async #restore(): Promise<void> {
    const saved = await this.#demand.saved?.load();
    if (!saved) return;
    const { savedAt, tools, withheld, flawed, instructions, ...rest } = saved;
    const byName = new Map(tools.map((tool) => [tool.definition.name, tool]));
    const catalog = { ...rest, instructions, toolSet: { tools: byName, withheld, flawed } };
    if (!this.session.assume(catalog)) return;
    this.#listedAt = savedAt;
    this.#lastSaved = { catalog, at: savedAt };
  }

  /** The listing waits for the store, since the process may be frozen once it has answered. */
  async #readAndSave(listing: Listing): Promise<ServiceCatalog> {
    const catalog = await this.#parts.read(listing);
    const [last, at] = [this.#lastSaved, Date.now()];
    const isRecent = last && at - last.at < this.#parts.limits.savedCatalogMs / 2;
    if (isRecent && isDeepStrictEqual(last.catalog, catalog)) {
      this.#lastSaved = { ...last, catalog };
      return catalog;
    }
    const { toolSet, ...rest } = catalog;
    const tools = [...toolSet.tools.values()];
    const wasSaved = await this.#demand.saved?.save({ ...rest, ...toolSet, tools, savedAt: at });
    if (wasSaved) this.#lastSaved = { catalog, at };
    return catalog;
  }

  #stopWhenIdle(): void {
    clearTimeout(this.#idleTimer);
    const timer = setTimeout(() => {
      const { inFlight, isListing } = this.session;
      if (inFlight.size > 0 || isListing) return this.#stopWhenIdle();
      this.#idleTimer = undefined;
      this.#isAwake = false;
      this.session.rest();
    }, this.#demand.idleMs);
    this.#idleTimer = timer.unref();
  }
}
