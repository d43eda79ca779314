import { sha256 } from "@fixtures/harness";
import type { Steps } from "../rig/model.ts";
import { listOf, recordOf, type SeededRecord } from "../truth.ts";
import { sumOf } from "./extracts.ts";
import { readOff } from "./reading.ts";
import type { Task } from "./session.ts";
import type { Strategy } from "./strategy.ts";

const LIST_TOOL = "list_orders";

/** Looks records up by id, all in one model step. */
export function lookup(strategy: Strategy, seed: number, noun: string, ids: string[]): Task {
  const tool = `get_${noun}`;
  const known = ids.map((id) => [id, String(recordOf(seed, tool, id).amount)]);
  const truth = known.map((values) => values.join(": ")).join(", ");
  function* steps(): Steps<string> {
    const inputs = ids.map((id) => ({ id }));
    const texts = yield* strategy.call(tool, inputs);
    for (const [n, values] of known.entries()) readOff(texts[n] ?? "", values);
    return truth;
  }
  return { message: `What is the amount of ${noun} ${ids.join(", ")}?`, truth, steps: steps() };
}

/** Adds up a list that is too large for one result. */
export function total(strategy: Strategy, seed: number, owner: string): Task {
  const amounts = listOf(seed, LIST_TOOL, owner).records.map(({ amount }) => amount);
  const question = sumOf("records", "amount", amounts);
  return {
    message: `What do the orders of ${owner} add up to?`,
    truth: question.answer.join(),
    steps: strategy.answer(LIST_TOOL, { id: owner }, question),
  };
}

/** Reads all of that list. Where it comes as JSON, the digest shows that every byte arrived. */
export function readAll(strategy: Strategy, seed: number, owner: string): Task {
  const list = listOf(seed, LIST_TOOL, owner);
  const truth = sha256(JSON.stringify(list));
  function* steps(): Steps<string> {
    const text = yield* strategy.readWhole(LIST_TOOL, { id: owner }, "records");
    if (text.startsWith('{"records":[{"')) return sha256(text);
    readRecords(text, list.records);
    return truth;
  }
  return { message: `Read all the orders of ${owner}.`, truth, steps: steps() };
}

/** In any other form, each id is followed by its amount. Words that repeat may be said once. */
function readRecords(text: string, records: readonly SeededRecord[]): void {
  const unquoted = (quoted: string) => quoted.replace(/["\\]/g, "");
  const words = new Set(records.flatMap(({ status, memo }) => [status, unquoted(memo)]));
  readOff(unquoted(text), [...words]);
  let at = 0;
  for (const value of records.flatMap(({ id, amount }) => [id, String(amount)])) {
    at = text.indexOf(value, at);
    if (at < 0) throw new Error(`${value} was not read, or not in its place.`);
  }
}
