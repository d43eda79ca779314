import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { within } from "@internal/helpers";
import { LRUCache } from "lru-cache";
import { type CallContext, ownerId } from "../core/call-context.ts";
import type { Logger } from "../core/logger.ts";
import { type Effect, ToolError } from "../core/outcome.ts";
import type { Store } from "../store/store.ts";

/** What the store keeps for a conversation that has written to a service. Later releases must read it. */
interface Mark {
  /** The state that took its last write. Absent once the loss of that has been told. */
  readonly stateId?: string | undefined;
  /** When a write was refused to tell of a loss. A write asked for before then did not know. */
  readonly toldAt?: number | undefined;
  readonly savedAt?: number;
}

/** What this process knows of a conversation at a service. */
interface Known {
  /** The state that its last call here ran on. */
  stateId?: string | undefined;
  mark?: Mark | undefined;
  isUnsaved?: boolean;
  /** When a read last told of a loss, and the mark's state at the time. */
  noted?: { readonly at: number; readonly marked: string | undefined };
}

/** One call, to state that could be lost. */
export interface StatefulCall<Result> {
  readonly service: string;
  readonly isProgram: boolean;
  readonly context: CallContext;
  /** Names the session, the program or the cookies that a call would get now, if there are any. */
  readonly stateNow: () => string | undefined;
  /** It calls `lastCheck` after every wait, just before the call leaves. */
  readonly send: (lastCheck: () => void) => Promise<Result>;
}

const DAY_MS = 86_400_000;
const MARK_TTL_MS = 30 * DAY_MS;
const MAX_KNOWN = 100_000;
// A model's parallel writes arrive one by one. The refusal waits this long, so that it covers them all.
const GATHER_MS = 500;
// A read's note is not worth a long wait for the store.
const NOTE_WAIT_MS = 100;

/**
 * Sees to it that a conversation is told when the state that it was using has been replaced.
 *
 * The state is a session, a local program or cookies. It can be lost to a crash, an eviction,
 * `idleMs`, a reload, a new sign-in, a restart, or a call that lands on another replica. While the
 * store is down, a write to such a service is refused, unless this replica took the conversation's
 * last one.
 */
export class StateMarks {
  readonly #store: Store;
  readonly #logger: Logger;
  readonly #hasReplicas: boolean;
  readonly #known = new LRUCache<string, Known>({ maxSize: MAX_KNOWN, sizeCalculation: () => 1 });

  constructor(store: Store, logger: Logger, hasReplicas: boolean) {
    this.#store = store;
    this.#logger = logger;
    this.#hasReplicas = hasReplicas;
  }

  /** Sends a read, and notes it once if its state is not the one that the conversation last had. */
  async read<Result>(call: StatefulCall<Result>): Promise<Result> {
    const name = nameOf(call);
    const load = () => this.#load(name).catch(() => undefined);
    // Another replica may have taken a write since this one last looked.
    const loading = this.#hasReplicas && call.stateNow() ? load() : undefined;
    let sentOn: string | undefined;
    const result = await call.send(() => {
      sentOn = call.stateNow();
    });
    const stateId = sentOn ?? call.stateNow();
    const before = this.#known.get(name);
    if (!stateId && !before) return result;
    const marking = loading ?? (before ? undefined : load());
    const marked = marking && (await within(NOTE_WAIT_MS, marking))?.stateId;

    const known = this.#knownAs(name);
    const isLost = (id: string | undefined) => id !== undefined && id !== stateId;
    const isNews = isLost(known.stateId) || (isLost(marked) && marked !== known.noted?.marked);
    if (isNews) known.noted = { at: Date.now(), marked };
    known.stateId = stateId;
    if (isNews || call.context.askedAt < (known.noted?.at ?? 0)) {
      // Sessions expire all the time, and one that has only been read seldom held anything.
      const isUrgent = call.isProgram || isLost(marked ?? known.mark?.stateId);
      call.context.onNote({ text: lossOf(call), isUrgent, tellsOfLoss: true });
    }
    return result;
  }

  /** Sends a write, unless the conversation has yet to be told that its earlier writes' state is gone. */
  async write<Result>(call: StatefulCall<Result>): Promise<Result> {
    const name = nameOf(call);
    const mark = await this.#load(name).catch((error: unknown) => {
      this.#logger.warn({ service: call.service, reason: String(error) }, UNREAD);
      return this.#known.get(name)?.mark;
    });
    const toldAt = toldAtOf(mark);
    let sent: { readonly on: string | undefined } | undefined;
    try {
      return await call.send(() => {
        const stateId = call.stateNow();
        if (!mark && stateId) throw cannotTell(call);
        const isReplaced = mark?.stateId !== undefined && mark.stateId !== stateId;
        if (isReplaced || call.context.askedAt < toldAt) throw new StateLost(call);
        sent = { on: stateId };
      });
    } catch (error) {
      // A write that failed along with its state has set up nothing that the model could rely on.
      const isStateGone = sent?.on !== undefined && sent.on !== call.stateNow();
      if (isStateGone || (error as { effect?: Effect }).effect === "none") sent = undefined;
      if (error instanceof StateLost) await this.#tell(name, call, toldAt);
      throw error;
    } finally {
      // The write itself may have been given the first cookie.
      const stateId = sent && (sent.on ?? call.stateNow());
      if (stateId) await this.#keep(name, stateId, mark);
    }
  }

  async #tell(name: string, call: StatefulCall<unknown>, earlier: number): Promise<void> {
    const { askedAt, onNote } = call.context;
    onNote({ text: lossOf(call), isUrgent: true });
    const toldAt = askedAt < earlier ? earlier : Date.now() + GATHER_MS;
    this.#knownAs(name).stateId = undefined;
    if (toldAt !== earlier) await this.#save(name, { toldAt });
    // A timer may fire a little early.
    await sleep(Math.max(0, toldAt - Date.now() + 2));
  }

  async #keep(name: string, stateId: string, mark: Mark | undefined): Promise<void> {
    const known = this.#knownAs(name);
    known.stateId = stateId;
    const isFresh = Date.now() - (mark?.savedAt ?? 0) < DAY_MS && !known.isUnsaved;
    if (mark?.stateId === stateId && isFresh) known.mark = mark;
    else await this.#save(name, { stateId, toldAt: mark?.toldAt });
  }

  async #load(name: string): Promise<Mark> {
    const known = this.#known.get(name);
    if (known?.isUnsaved && known.mark) return known.mark;
    return JSON.parse((await this.#store.get(keyOf(name))) ?? "{}");
  }

  /** Until the store has it, this process goes by its own copy. */
  async #save(name: string, unsaved: Mark): Promise<void> {
    const mark = { ...unsaved, savedAt: Date.now() };
    const known = Object.assign(this.#knownAs(name), { mark, isUnsaved: true as boolean });
    try {
      await this.#store.set(keyOf(name), JSON.stringify(mark), MARK_TTL_MS);
      if (known.mark === mark) known.isUnsaved = false;
    } catch (error) {
      this.#logger.warn({ reason: String(error) }, UNSAVED);
    }
  }

  #knownAs(name: string): Known {
    const known = this.#known.get(name) ?? {};
    this.#known.set(name, known);
    return known;
  }
}

const UNREAD = "The store cannot say which session a conversation last wrote to";
const UNSAVED = "The store did not take which session a conversation last wrote to";

class StateLost extends ToolError {
  constructor(call: StatefulCall<unknown>) {
    super(
      "state_lost",
      `${lossOf(call)} This write was not sent. Set up again what it depends on, such as a chosen account or environment, and then repeat it.`,
    );
  }
}

function lossOf({ service, isProgram }: StatefulCall<unknown>): string {
  const what = isProgram ? "program was restarted" : "session was replaced";
  return `The service "${service}" has lost what earlier calls set up or chose: its ${what}.`;
}

function cannotTell({ service }: StatefulCall<unknown>): ToolError {
  return new ToolError(
    "store_unavailable",
    `The pool cannot check whether the service "${service}" still has what earlier calls set up, so this write was not sent. Try again later.`,
  );
}

/** A time further ahead than any refusal waits is from a wrong clock, and must not refuse writes until then. */
function toldAtOf({ toldAt = 0 }: Mark = {}): number {
  return toldAt <= Date.now() + 2 * GATHER_MS ? toldAt : 0;
}

function nameOf({ service, context }: StatefulCall<unknown>): string {
  return `${service}\n${context.conversation ?? ""}\n${ownerId(context)}`;
}

function keyOf(name: string): string {
  return `state:v1:${hash("sha256", name, "base64url")}`;
}
