import { within } from "@internal/helpers";
import { LRUCache } from "lru-cache";
import type { Person } from "../../core/call-context.ts";
import { Shares } from "../../core/shares.ts";
import { SourceFailure } from "../../sources/failure.ts";
import type { ServiceLog } from "./service-log.ts";
import { Session, type SessionOwner } from "./session.ts";
import type { SessionParts } from "./shared-session.ts";

// A stream of changes costs a socket, so only so many of each agent's people have one. A change
// that any of them hears of makes all the others list again before their next call.
const MAX_WATCHERS_OF_AN_AGENT = 64;

/** A session, and the agent that opened it, whose share it counts against. */
interface Opened {
  readonly session: Session;
  readonly agent: string;
}

/** One service's session for each person. It is opened on first use, and closed when idle. */
export class PersonalSessions {
  readonly #owner: SessionOwner;
  readonly #open: LRUCache<string, Opened>;
  readonly #openByAgent = new Shares();
  readonly #watchersByAgent = new Shares();
  readonly #watchers = new Set<Session>();
  readonly #retiring = new Set<Session>();
  readonly #waits = new WeakMap<Promise<void>, Promise<void>>();
  /** How many changes the watchers have heard of, and how many each other session has been told. */
  #changes = 0;
  readonly #told = new WeakMap<Session, number>();
  readonly #sweeper: NodeJS.Timeout;
  #isClosed = false;

  constructor(parts: SessionParts, log: ServiceLog) {
    const { maxSessions, sessionIdleMs } = parts.limits;
    this.#open = new LRUCache({
      maxSize: maxSessions,
      sizeCalculation: () => 1,
      ttl: sessionIdleMs,
      ttlResolution: 0,
      updateAgeOnGet: true,
      dispose: (opened) => void this.#retire(opened),
    });
    this.#sweeper = setInterval(() => this.#open.purgeStale(), sessionIdleMs / 4).unref();
    this.#owner = {
      ...parts,
      mayWatch: (session) => this.#mayWatch(session),
      onChanged: () => {
        this.#changes += 1;
      },
      onSettled: (session, before) => {
        if (session.failure?.kind === "needs_sign_in") this.drop(session);
        else log.settled(session, before);
      },
      onOutput: log.printed,
    };
  }

  get size(): number {
    return this.#open.size;
  }

  /** The person's session, which knows by now if it has to list again. */
  of(person: Person, agent: string): Session {
    const session = this.#open.get(person.key)?.session ?? this.#start(person, agent);
    const missedChange = this.#told.get(session) !== this.#changes && !this.#watchers.has(session);
    const isOld = !!session.catalog && !session.failure && performance.now() >= session.dueAt;
    if (missedChange && session.catalog) session.markChanged();
    if (isOld) void session.refresh();
    this.#told.set(session, this.#changes);
    return session;
  }

  /** Waits a while for a session's catalog, and finds out whether its person is still signed in. */
  async ready(session: Session): Promise<void> {
    const waitMs = this.#owner.limits.catalogWaitMs;
    // The grant may have been revoked on another replica, or at the provider.
    const refusal = await within(waitMs, session.credential.check().catch(sourceFailureOnly));
    if (refusal?.kind === "needs_sign_in") return session.onLost(refusal);
    if (!session.isStale || (session.failure && performance.now() < session.dueAt)) return;
    // The wait belongs to the attempt, or a service that hangs would hold up every request.
    const listing = session.refresh();
    const wait = this.#waits.get(listing) ?? within(waitMs, listing);
    this.#waits.set(listing, wait);
    await wait;
  }

  /** Forgets a session and its catalog. Its calls in flight finish. */
  drop(session: Session): void {
    if (session.person && this.#openedAs(session)) this.forget(session.person);
  }

  forget({ key }: Person): void {
    this.#open.delete(key);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    this.#open.clear();
    await Promise.all([...this.#retiring].map((session) => session.close()));
  }

  #start(person: Person, agent: string): Session {
    const session = new Session(this.#owner, person);
    if (this.#isClosed) {
      void session.close();
      return session;
    }
    this.#openByAgent.add({ agent }, 1);
    if (this.#open.size >= this.#owner.limits.maxSessions) this.#makeRoom();
    this.#open.set(person.key, { session, agent });
    return session;
  }

  /** The agent that holds the most gives up its longest unused. */
  #makeRoom(): void {
    const most = this.#openByAgent.largestOfAnAgent;
    for (const opened of this.#open.rvalues()) {
      if (opened && this.#openByAgent.ofAgent(opened) === most) return this.drop(opened.session);
    }
  }

  #openedAs(session: Session): Opened | undefined {
    const opened = this.#open.peek(session.person?.key ?? "");
    return opened?.session === session ? opened : undefined;
  }

  #mayWatch(session: Session): boolean {
    if (this.#watchers.has(session)) return true;
    const opened = this.#openedAs(session);
    if (!opened || this.#watchersByAgent.ofAgent(opened) >= MAX_WATCHERS_OF_AN_AGENT) return false;
    this.#watchersByAgent.add(opened, 1);
    this.#watchers.add(session);
    return true;
  }

  async #retire({ session, agent }: Opened): Promise<void> {
    this.#openByAgent.add({ agent }, -1);
    if (this.#watchers.delete(session)) {
      this.#watchersByAgent.add({ agent }, -1);
      // With the last stream gone, a change would pass unheard. The next to list opens one.
      if (session.catalog && this.#watchers.size === 0) this.#changes += 1;
    }
    this.#retiring.add(session);
    await session.inFlight.idle();
    await session.close();
    this.#retiring.delete(session);
  }
}

function sourceFailureOnly(error: unknown): SourceFailure {
  if (error instanceof SourceFailure) return error;
  throw error;
}
