import type { Client } from "eve/client";
import { isDirect, type Surface } from "../report/schema.ts";
import { CALLS_AT_ONCE, HELD, SESSIONS_AT_ONCE } from "../rig/gate.ts";
import type { Rig } from "../rig/rig.ts";
import type { Exchange } from "../rig/tap.ts";
import { Session, type Task, type Turn } from "./session.ts";
import type { Strategy } from "./strategy.ts";
import { lookup, readAll, total } from "./tasks.ts";

/** A turn that ran alone, so that all traffic in its time is its own. */
export interface LoneTurn extends Turn {
  readonly exchanges: Exchange[];
}

export interface Played {
  /** The first turn of fresh processes, which pays for loading code. */
  readonly first: LoneTurn;
  readonly cold: LoneTurn[];
  readonly warm: LoneTurn[];
  readonly large: LoneTurn[];
  /** Reading a large result whole, in a session of its own. A pool with code skips it. */
  readonly readAll: LoneTurn[];
  readonly concurrent: { readonly turns: Turn[]; readonly exchanges: Exchange[] };
  readonly sessions: Session[];
}

export function loneTurns({ first, cold, warm, large, readAll }: Played): LoneTurn[] {
  return [first, ...cold, ...warm, ...large, ...readAll];
}

/** Plays every task against a running eve app. */
export async function play(
  { model, tap }: Rig,
  client: Client,
  {
    surface,
    seed,
    repeats,
    hits,
  }: { surface: Surface; seed: number; repeats: number; hits: number },
): Promise<Played> {
  const sessions: Session[] = [];
  async function openSession() {
    const session = await Session.open(model, client, surface, hits);
    sessions.push(session);
    return (makeTask: (strategy: Strategy) => Task) => session.ask(makeTask(session.strategy));
  }
  async function alone(turn: Promise<Turn>): Promise<LoneTurn> {
    return { ...(await turn), exchanges: tap.take() };
  }

  tap.take();
  const first = await alone((await openSession())((s) => lookup(s, seed, "ticket", ["first"])));
  const repeated: Pick<Played, "cold" | "warm" | "large"> = { cold: [], warm: [], large: [] };
  for (let repeat = 0; repeat < repeats; repeat += 1) {
    const ask = await openSession();
    repeated.cold.push(await alone(ask((s) => lookup(s, seed, "invoice", ["in-17"]))));
    repeated.warm.push(await alone(ask((s) => lookup(s, seed, "contact", ["co-42"]))));
    repeated.large.push(await alone(ask((s) => total(s, seed, "acme"))));
  }
  const whole =
    surface.endsWith("+code") && !isDirect(surface)
      ? []
      : [await alone((await openSession())((s) => readAll(s, seed, "acme")))];

  const askers = await Promise.all(Array.from({ length: SESSIONS_AT_ONCE }, openSession));
  const turns = await Promise.all(
    askers.map((ask, session) => {
      const ids = Array.from({ length: CALLS_AT_ONCE }, (_, call) => `${HELD}${session}-${call}`);
      return ask((s) => lookup(s, seed, "invoice", ids));
    }),
  );
  return {
    first,
    ...repeated,
    readAll: whole,
    concurrent: { turns, exchanges: tap.take() },
    sessions,
  };
}
