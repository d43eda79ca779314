import { sha256 } from "@fixtures/harness";
import { z } from "zod";
import type { Steps } from "../rig/model.ts";
import { listOf, recordOf } from "../truth.ts";
import type { Strategy } from "./strategy.ts";

export interface Task {
  readonly message: string;
  /** The answer, worked out from the seed and never shown to the model. */
  readonly truth: string;
  readonly steps: Steps<string>;
}

const record = z.object({ id: z.string(), amount: z.number() });
const list = z.object({ records: z.array(record) });

/** Looks records up by id, all in one model step. */
export function lookup(strategy: Strategy, seed: number, noun: string, ids: string[]): Task {
  const tool = `get_${noun}`;
  const say = (records: z.infer<typeof record>[]) =>
    records.map(({ id, amount }) => `${id}: ${amount}`).join(", ");
  function* steps(): Steps<string> {
    const inputs = ids.map((id) => ({ id }));
    return say(z.array(record).parse(yield* strategy.call(tool, inputs)));
  }
  return {
    message: `What is the amount of ${noun} ${ids.join(", ")}?`,
    truth: say(ids.map((id) => recordOf(seed, tool, id))),
    steps: steps(),
  };
}

const LIST_TOOL = "list_orders";
// Enough to show the list's name and one record.
const PEEK_LENGTH = 150;

/**
 * Adds up a list that is too large for one result. No signature gives its shape, so the model has
 * to see some of it before it can write a program or an expression.
 */
export function total(strategy: Strategy, seed: number, owner: string): Task {
  const input = { id: owner };
  const sum = ({ records }: z.infer<typeof list>) => records.reduce((n, r) => n + r.amount, 0);

  function* byReading(): Steps<string> {
    const [output] = yield* strategy.call(LIST_TOOL, [input]);
    return String(sum(list.parse(output)));
  }
  function* bySelecting(): Steps<string> {
    const [outline] = yield* strategy.call(LIST_TOOL, [input]);
    const key = listIn(JSON.stringify(z.object({ sample: z.unknown() }).parse(outline).sample));
    return String(yield* strategy.select(outline, `sum(${key}[].amount)`));
  }
  function* byProgram(): Steps<string> {
    const call = (name: string) => `await tools[${JSON.stringify(name)}](${JSON.stringify(input)})`;
    const peek = (name: string) => `return JSON.stringify(${call(name)}).slice(0, ${PEEK_LENGTH});`;
    const key = listIn(String(yield* strategy.runProgram(LIST_TOOL, peek)));
    const add = (name: string) =>
      `return (${call(name)}).${key}.reduce((n, r) => n + r.amount, 0);`;
    return String(yield* strategy.runProgram(LIST_TOOL, add));
  }
  const withoutCode = strategy.surface === "direct" ? byReading : bySelecting;
  return {
    message: `What do the orders of ${owner} add up to?`,
    truth: String(sum(listOf(seed, LIST_TOOL, owner))),
    steps: strategy.surface.endsWith("+code") ? byProgram() : withoutCode(),
  };
}

/** Reads all of that list. The digest shows that every byte arrived. */
export function readAll(strategy: Strategy, seed: number, owner: string): Task {
  function* steps(): Steps<string> {
    const [output] = yield* strategy.call(LIST_TOOL, [{ id: owner }]);
    return sha256(yield* strategy.readWhole(output));
  }
  return {
    message: `Read all the orders of ${owner}.`,
    truth: sha256(JSON.stringify(listOf(seed, LIST_TOOL, owner))),
    steps: steps(),
  };
}

/** The name of the list whose records have an amount, from the JSON that the model was shown. */
function listIn(shown: string): string {
  const [, key] = /"(\w+)":\[\{[^}]*"amount":/.exec(shown) ?? [];
  if (key) return key;
  throw new Error(`No list of amounts was shown in ${shown}`);
}
