import { setTimeout as sleep } from "node:timers/promises";
import { Conversation } from "@fixtures/harness";
import type { Client } from "eve/client";
import { ProbeError } from "../probe-error.ts";
import type { Surface } from "../report/schema.ts";
import { CALLS_AT_ONCE, HELD, SESSIONS_AT_ONCE } from "../rig/gate.ts";
import type { ModelInput } from "../rig/model.ts";
import type { Rig } from "../rig/rig.ts";
import type { Exchange } from "../rig/tap.ts";
import { Strategy } from "./strategy.ts";
import { lookup, readAll, type Task, total } from "./tasks.ts";

export interface Turn {
  readonly message: string;
  readonly truth: string;
  readonly answer: string;
  readonly ms: number;
  readonly inputs: ModelInput[];
}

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
  /** Reading a large result whole, in a session of its own. Surfaces with code skip it. */
  readonly readAll: LoneTurn[];
  readonly concurrent: { readonly turns: Turn[]; readonly exchanges: Exchange[] };
  readonly events: unknown[];
}

export function loneTurns({ first, cold, warm, large, readAll }: Played): LoneTurn[] {
  return [first, ...cold, ...warm, ...large, ...readAll];
}

const TURN_LIMIT_MS = 120_000;

async function giveUp(message: string): Promise<never> {
  await sleep(TURN_LIMIT_MS, undefined, { ref: false });
  throw new ProbeError(
    `eve did not answer "${message}" in ${TURN_LIMIT_MS / 1000} s. A server hangs, or the machine is overloaded.`,
  );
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
  const eventsBySession = new Map<Conversation, readonly unknown[]>();

  async function openSession() {
    const chat = await Conversation.start(client);
    let inputs: ModelInput[] = [];
    const strategy = new Strategy(surface, hits, () => inputs.at(-1) ?? { prompt: [], tools: [] });
    return async (makeTask: (strategy: Strategy) => Task): Promise<Turn> => {
      const { message, truth, steps } = makeTask(strategy);
      inputs = model.expect(message, steps);
      const start = performance.now();
      const { reply, error, events } = await Promise.race([chat.say(message), giveUp(message)]);
      const ms = performance.now() - start;
      eventsBySession.set(chat, events);
      return { message, truth, answer: error ?? reply, ms, inputs };
    };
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
  const whole = surface.endsWith("+code")
    ? []
    : [await alone((await openSession())((s) => readAll(s, seed, "acme")))];

  const sessions = await Promise.all(Array.from({ length: SESSIONS_AT_ONCE }, openSession));
  const turns = await Promise.all(
    sessions.map((ask, session) => {
      const ids = Array.from({ length: CALLS_AT_ONCE }, (_, call) => `${HELD}${session}-${call}`);
      return ask((s) => lookup(s, seed, "invoice", ids));
    }),
  );
  const events = [...eventsBySession.values()].flat();
  return {
    first,
    ...repeated,
    readAll: whole,
    concurrent: { turns, exchanges: tap.take() },
    events,
  };
}
