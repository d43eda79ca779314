import { estimateTokens } from "@internal/probe";
import { type ModelInput, textOf } from "../rig/model.ts";
import { sum } from "../statistics.ts";
import { recordOf } from "../truth.ts";
import type { LabelledQuery } from "./labelled-data.ts";

export const RANKED = 8;

/** A real reply to a search or to a request for suggestions. */
export interface Reply {
  /** Tool ids, best first. */
  readonly hits: string[];
  /** Those whose signatures the model is shown. */
  readonly signed: string[];
  /** What the model reads. */
  readonly text: string;
  readonly unavailable: string[];
}

/** What one surface really showed for one query. */
export interface Replies {
  /** The best `RANKED` tool ids for the query, however many of them the model asks to see. */
  readonly ranking: string[];
  /** To the query as it is. */
  readonly first: Reply;
  /** To `secondQuery`, if the first reply had no expected signature. */
  readonly second?: Reply | undefined;
  readonly suggestion?: Reply | undefined;
}

export interface LookupCost {
  readonly inputTokens: number;
  readonly modelCalls: number;
}

const RESULT = JSON.stringify(recordOf(1, "get_record", "re-1"));

export function hasSignature({ signed }: Reply, { expected }: LabelledQuery): boolean {
  return expected.some((id) => signed.includes(id));
}

/**
 * What the model searches for next: the name of a hit that had no signature or, after a miss, the
 * words of the expected tool's name. Either is taken to succeed, on every surface.
 */
export function secondQuery(
  { hits }: Reply,
  { expected }: LabelledQuery,
  nameOf: (id: string) => string,
): string {
  const listed = expected.find((id) => hits.includes(id));
  return listed ? nameOf(listed) : (expected[0] ?? "").replace(/^.*?__/, "").replace(/[_-]+/g, " ");
}

/** The tokens of a real first model call, less the user's message. */
export function fixedTokens(input: ModelInput, message: string): number {
  return estimateTokens(textOf(input).replace(message, ""));
}

/**
 * The input of one lookup, in which the query is the user's message and also the first search.
 * Each model call sends the fixed part, and all that came before.
 */
export function lookupCost(fixed: number, query: LabelledQuery, replies: Replies): LookupCost {
  const { first, second, suggestion } = replies;
  const searches = suggestion && hasSignature(suggestion, query) ? [] : [first, second];
  const added = [
    `${suggestion?.text ?? ""}\n${query.query}`,
    ...searches.flatMap((reply) => {
      const asked = { query: reply === first ? query.query : query.expected[0] };
      return reply ? [`${JSON.stringify(asked)}\n${reply.text}`] : [];
    }),
    `${JSON.stringify({ name: query.expected[0], input: {} })}\n${RESULT}`,
  ].map(estimateTokens);
  const inputs = added.map((_, call) => fixed + sum(added.slice(0, call + 1)));
  return { inputTokens: sum(inputs), modelCalls: inputs.length };
}
