import { untilAborted, within } from "@internal/helpers";
import { type Caller, ownerId, type Requester } from "../core/call-context.ts";
import { FairSlots } from "../limits/fair-slots.ts";
import { Shares } from "../limits/quotas.ts";
import type { Cookies } from "../sources/network/cookies.ts";
import type { Session } from "./session.ts";

/** What one owner holds at one service: a session or a program of their own, or only cookies. */
export interface Holding {
  readonly id: string;
  readonly owner: Requester;
  /** The calls that are using it, or are waiting to. */
  calls: number;
  session?: Session;
  cookies?: Cookies;
}

/** The holdings at one service. When they are too many, the agent that has the most gives one up. */
export class Holdings {
  readonly #max: number;
  readonly #onRemoved: (holding: Holding) => void;
  /** The longest unused comes first. */
  readonly #byOwner = new Map<string, Holding>();
  readonly #shares = new Shares();
  /** One waiter at a time watches for room, and the others queue fairly behind it. */
  readonly #queue = new FairSlots();
  #onFreed: (() => void) | undefined;

  constructor(max: number, maxWaiting: number, onRemoved: (holding: Holding) => void) {
    this.#max = max;
    this.#onRemoved = onRemoved;
    this.#queue.configure({ slots: 1, maxWaiting, hasSeveralAgents: false });
  }

  values(): MapIterator<Holding> {
    return this.#byOwner.values();
  }

  find(requester: Requester): Holding | undefined {
    return this.#byOwner.get(ownerId(requester));
  }

  /** The owner's holding, which is made if need be. It exceeds the bound while all the others are in use. */
  take(requester: Requester): Holding {
    const id = ownerId(requester);
    const holding = this.#byOwner.get(id) ?? this.#add(id, requester);
    this.#byOwner.delete(id);
    this.#byOwner.set(id, holding);
    return holding;
  }

  /** Whether `take` would keep to the bound. */
  hasRoomFor(requester: Requester): boolean {
    return this.#byOwner.size < this.#max || !!(this.find(requester) ?? this.#spareFor(requester));
  }

  /** Calls `use` at the moment when there is room, or gives up. */
  async whenRoom<T>(caller: Caller, maxWaitMs: number, use: () => T): Promise<T | undefined> {
    const endsAt = performance.now() + maxWaitMs;
    if (!(await this.#queue.acquire(caller, maxWaitMs))) return undefined;
    try {
      while (!this.hasRoomFor(caller)) {
        const freed = new Promise<boolean>((resolve) => {
          this.#onFreed = () => resolve(true);
        });
        const waiting = untilAborted(freed, caller.signal).catch(() => false);
        if (!(await within(endsAt - performance.now(), waiting))) return undefined;
      }
      return use();
    } finally {
      this.#queue.release(caller);
    }
  }

  /** For when one of its calls has ended. A holding with nothing in it is not kept. */
  release(holding: Holding): void {
    holding.calls -= 1;
    if (holding.calls > 0) return;
    const { session, cookies } = holding;
    if (!session && !cookies?.isInUse) this.remove(holding);
    this.#onFreed?.();
  }

  remove(holding: Holding): void {
    if (this.#byOwner.get(holding.id) !== holding) return;
    this.#byOwner.delete(holding.id);
    this.#shares.add(holding.owner, -1);
    this.#onRemoved(holding);
    this.#onFreed?.();
  }

  #add(id: string, { agent, person, ownerKey }: Requester): Holding {
    const owner = { agent, person, ownerKey };
    while (this.#byOwner.size >= this.#max) {
      const spare = this.#spareFor(owner);
      if (!spare) break;
      this.remove(spare);
    }
    this.#shares.add(owner, 1);
    return { id, owner, calls: 0 };
  }

  /** The holding to give up for this requester: never one in use, nor that of an agent with no more than its share. */
  #spareFor(requester: Requester): Holding | undefined {
    const [own, most] = [this.#shares.ofAgent(requester), this.#shares.largestOfAnAgent];
    let best: { holding: Holding; held: number } | undefined;
    for (const holding of this.#byOwner.values()) {
      const held = this.#shares.ofAgent(holding.owner);
      const isFair = holding.owner.agent === requester.agent || own === 0 || held > own + 1;
      if (holding.calls > 0 || !isFair) continue;
      if (held === most) return holding;
      if (held > (best?.held ?? 0)) best = { holding, held };
    }
    return best?.holding;
  }
}
