import { setTimeout as sleep } from "node:timers/promises";
import { Conversation } from "@fixtures/harness";
import type { Client } from "eve/client";
import { ProbeError } from "../probe-error.ts";
import type { Surface } from "../report/schema.ts";
import type { Model, ModelInput, Steps } from "../rig/model.ts";
import { timed } from "../statistics.ts";
import { Strategy } from "./strategy.ts";

export interface Task {
  readonly message: string;
  /** The answer. The model gives it only when it has been shown the values. */
  readonly truth: string;
  readonly steps: Steps<string>;
}

export interface Turn extends Omit<Task, "steps"> {
  readonly answer: string;
  readonly ms: number;
  readonly inputs: ModelInput[];
  /** The session's last model call before this turn. */
  readonly previous: ModelInput | undefined;
}

const TURN_LIMIT_MS = 120_000;

/** One conversation of a running eve app, with the scripted model behind it. */
export class Session {
  readonly strategy: Strategy;
  readonly turns: Turn[] = [];
  events: readonly unknown[] = [];
  readonly #model: Model;
  readonly #chat: Conversation;
  #inputs: ModelInput[] = [];

  private constructor(model: Model, chat: Conversation, surface: Surface, hits: number) {
    this.#model = model;
    this.#chat = chat;
    const sees = () => this.#inputs.at(-1) ?? { prompt: [], tools: [] };
    this.strategy = new Strategy(surface, hits, sees);
  }

  static async open(model: Model, eve: Client, surface: Surface, hits: number): Promise<Session> {
    return new Session(model, await Conversation.start(eve), surface, hits);
  }

  async ask({ message, truth, steps }: Task): Promise<Turn> {
    const previous = this.#inputs.at(-1);
    const inputs = this.#model.expect(message, steps);
    this.#inputs = inputs;
    const [ms, { reply, error, events }] = await timed(() =>
      Promise.race([this.#chat.say(message), giveUp(message)]),
    );
    this.events = events;
    const turn = { message, truth, answer: error ?? reply, ms, inputs, previous };
    this.turns.push(turn);
    return turn;
  }
}

async function giveUp(message: string): Promise<never> {
  await sleep(TURN_LIMIT_MS, undefined, { ref: false });
  throw new ProbeError(
    `eve did not answer "${message}" in ${TURN_LIMIT_MS / 1000} s. A server hangs, or the machine is overloaded.`,
  );
}
