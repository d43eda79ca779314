import { isDeepStrictEqual } from "node:util";
import { estimateTokens } from "@internal/probe";
import { type ModelInput, textOf } from "../rig/model.ts";
import { sum } from "../statistics.ts";
import type { Turn } from "./session.ts";

/** Anthropic's prices, as shares of the input price, and the shortest prefix that it caches. */
export const CACHE = { read: 0.1, write: 1.25, minTokens: 1024 } as const;

/** What some model calls in a row cost, where the cache holds only what `previous` left there. */
export function inputCost(
  inputs: readonly ModelInput[],
  previous?: ModelInput,
): { inputTokens: number; cachedCost: number; modelCalls: number } {
  const tokens = inputs.map(tokensOf);
  const costs = inputs.map((input, n) => {
    const [all = 0, before = previous] = [tokens[n], inputs[n - 1]];
    if (all < CACHE.minTokens) return all;
    const prefix = before && reusedOf(before, input).prefix;
    const kept = prefix ? ((prefix === before ? tokens[n - 1] : undefined) ?? tokensOf(prefix)) : 0;
    const read = kept < CACHE.minTokens ? 0 : kept;
    return read * CACHE.read + (all - read) * CACHE.write;
  });
  return {
    inputTokens: sum(tokens),
    cachedCost: Math.round(sum(costs)),
    modelCalls: inputs.length,
  };
}

/** Each place in a conversation where a model call does not begin with all of the one before. */
export function cacheBreaks(turns: readonly Pick<Turn, "message" | "inputs">[]): string[] {
  const calls = turns.flatMap(({ message, inputs }) => inputs.map((input) => ({ message, input })));
  return calls.flatMap(({ message, input }, n) => {
    const before = calls[n - 1]?.input;
    const changed = before && reusedOf(before, input).changed;
    return changed ? [`The ${changed} changed at "${message}"`] : [];
  });
}

/** A provider caches the tools, then the system text, then the history. A change loses all after it. */
function reusedOf(before: ModelInput, now: ModelInput): { prefix?: ModelInput; changed?: string } {
  const { tools, prompt } = before;
  const systemOf = (input: ModelInput) => input.prompt.filter(({ role }) => role === "system");
  const same = (a: ModelInput["prompt"], b: ModelInput["prompt"]) =>
    textOf({ tools: [], prompt: a }) === textOf({ tools: [], prompt: b });
  if (!isDeepStrictEqual(tools, now.tools)) return { changed: "tool list" };
  if (!same(systemOf(before), systemOf(now))) {
    return { prefix: { tools, prompt: [] }, changed: "system text" };
  }
  if (same(prompt, now.prompt.slice(0, prompt.length))) return { prefix: before };
  return { prefix: { tools, prompt: systemOf(before) }, changed: "history" };
}

function tokensOf(input: ModelInput): number {
  return estimateTokens(textOf(input));
}
