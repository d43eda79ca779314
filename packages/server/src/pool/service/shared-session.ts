import { within } from "@internal/helpers";
import type { ServiceLog } from "./service-log.ts";
import { Session, type SessionOwner } from "./session.ts";

/** The part of a `SessionOwner` that all sessions of one service have in common. */
export type SessionParts = Pick<
  SessionOwner,
  "name" | "limits" | "connector" | "read" | "mayFreeze" | "isEphemeral"
>;

/** A service's session on the pool's own credential, with the rule for when it lists. */
export interface PoolSession {
  readonly session: Session;
  /** Settles when the listing that it starts by itself, if any, has loaded or failed. */
  readonly firstListing: Promise<void>;
  /** Whether it is not connected, only because nobody needs it. */
  readonly isIdle: boolean;
  /** Waits a while for a catalog. */
  ready(): Promise<void>;
  beforeCall?(asPerson: boolean): Promise<void>;
  close(): Promise<void>;
}

// A burst of list_changed notifications costs one listing.
const CHANGE_DELAY_MS = 250;

/** The session on the pool's own credential. It stays connected and current in the background. */
export class SharedSession implements PoolSession {
  readonly isIdle = false;
  readonly session: Session;
  readonly firstListing: Promise<void>;
  readonly #firstWait: Promise<void>;
  readonly #waitMs: number;
  #timer: NodeJS.Timeout | undefined;
  #timerEndsAt = Number.POSITIVE_INFINITY;

  constructor(parts: SessionParts, log: ServiceLog, onBack: () => void) {
    this.session = new Session({
      ...parts,
      mayWatch: () => true,
      onChanged: ({ failure }) => {
        const soon = performance.now() + CHANGE_DELAY_MS;
        if (!failure && soon < this.#timerEndsAt) this.#listAt(soon);
      },
      onSettled: (session, before) => {
        log.settled(session, before);
        const isNew = session.catalog?.toolSet !== before.catalog?.toolSet;
        if (!session.failure && (isNew || before.failure)) onBack();
        const isBehind = session.hasChanged && !session.failure;
        this.#listAt(isBehind ? performance.now() + CHANGE_DELAY_MS : session.dueAt);
      },
      onOutput: log.printed,
    });
    this.#waitMs = parts.limits.catalogWaitMs;
    this.firstListing = this.session.refresh();
    this.#firstWait = within(this.#waitMs, this.firstListing);
  }

  /** Waits a while for the first catalog. Once the server is warm, this is no wait. */
  ready(): Promise<void> {
    // `toolpool login` stores a grant from another process, so only asking shows that it has.
    if (this.session.failure?.kind !== "needs_sign_in") return this.#firstWait;
    return within(this.#waitMs, this.session.refresh());
  }

  close(): Promise<void> {
    clearTimeout(this.#timer);
    return this.session.close();
  }

  #listAt(time: number): void {
    clearTimeout(this.#timer);
    this.#timerEndsAt = time;
    const delayMs = Math.max(0, time - performance.now());
    this.#timer = setTimeout(() => void this.session.refresh(), delayMs).unref();
  }
}
