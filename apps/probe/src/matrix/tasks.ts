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

/** Adds up a list that is too large for one result: in a program if it can, else by reading it. */
export function total(strategy: Strategy, seed: number, owner: string): Task {
  const tool = "list_orders";
  const sum = ({ records }: z.infer<typeof list>) => records.reduce((n, r) => n + r.amount, 0);
  // The digest shows that every byte arrived, not only the amounts.
  const say = (text: string) => `${sum(list.parse(JSON.parse(text)))} from ${sha256(text)}`;
  const whole = listOf(seed, tool, owner);

  function* byReading(): Steps<string> {
    const [output] = yield* strategy.call(tool, [{ id: owner }]);
    return say(yield* strategy.readWhole(output));
  }
  function* byProgram(): Steps<string> {
    const program = (name: string) =>
      `const { records } = await tools[${JSON.stringify(name)}]({ id: ${JSON.stringify(owner)} });\n` +
      "return records.reduce((sum, { amount }) => sum + amount, 0);";
    return String(yield* strategy.runProgram(tool, program));
  }
  return {
    message: `What do the orders of ${owner} add up to?`,
    ...(strategy.canRunCode
      ? { truth: String(sum(whole)), steps: byProgram() }
      : { truth: say(JSON.stringify(whole)), steps: byReading() }),
  };
}
