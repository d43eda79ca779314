import { TOKENIZER, toolListSchema } from "@internal/probe";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { parseJsonc } from "../parse-jsonc.ts";
import { readText } from "../read-text.ts";

export const VERSION = 1;

const figures = z.object({
  name: z.string(),
  tokens: z.object({
    listing: z.number(),
    guidance: z.number(),
    /** The mean of what a search shows of one tool. */
    hit: z.number().optional(),
  }),
  tools: toolListSchema.optional(),
  /** `rank` is that of the first expected tool among the hits, from 1, or `null` for a miss. */
  queries: z.array(z.object({ query: z.string(), rank: z.int().nullable() })).optional(),
});

/** Users commit it, so anything but an addition needs a new version. A report is one, too. */
const baselineSchema = z.object({
  version: z.literal(VERSION),
  tokenizer: z.literal(TOKENIZER),
  pools: z.array(figures).optional(),
  /** What `probe:catalog --url` writes. */
  endpoint: z
    .object({
      counts: z.object({ listingTokens: z.number(), guidanceTokens: z.number() }),
      catalog: toolListSchema.optional(),
    })
    .optional(),
});

export type PoolFigures = z.output<typeof figures>;

export interface Baseline {
  /** Every pool that it knows by name. */
  readonly names: readonly string[];
  of(pool: string): PoolFigures | undefined;
}

export interface Check {
  readonly pool: string;
  readonly name:
    | "pool"
    | "service"
    | "store"
    | "settings"
    | "tools"
    | "classes"
    | "tokens"
    | "recall";
  readonly service?: string;
  readonly result: "passed" | "failed" | "not_checked";
  readonly detail: string;
  /** Every tool that a failure is about. The detail may name only the first. */
  readonly tools?: readonly string[];
}

export interface Miss {
  readonly pool: string;
  readonly query: string;
  readonly expected: readonly string[];
  readonly found: readonly string[];
}

export interface Report {
  readonly version: typeof VERSION;
  readonly tokenizer: string;
  readonly createdAt: string;
  readonly ok: boolean;
  readonly verdict: string;
  readonly checks: readonly Check[];
  readonly misses: readonly Miss[];
  readonly pools: readonly PoolFigures[];
}

/** Read before the run, so that a wrong file costs no time. */
export function readBaseline(file: string): Baseline {
  const value = parseJsonc(readText(file), file);
  const { data, error } = baselineSchema.safeParse(value);
  const { pools, endpoint } = data ?? {};
  if (pools) {
    const names = pools.map(({ name }) => name);
    return { names, of: (pool) => pools.find(({ name }) => name === pool) };
  }
  if (endpoint) {
    const { listingTokens: listing, guidanceTokens: guidance } = endpoint.counts;
    const tools = endpoint.catalog;
    return { names: [], of: (name) => ({ name, tokens: { listing, guidance }, tools }) };
  }
  if (Object(value).version > VERSION) {
    throw new CommandError(`${file} is from a newer probe. Upgrade toolpool.`);
  }
  const field = error?.issues[0]?.path.join(".");
  const cause = field ? `: "${field}" is missing or wrong` : "";
  throw new CommandError(
    `${file} is not the baseline.json or report.json of a pool's probe${cause}. Run without --baseline to make one.`,
  );
}

/** It has no time in it, so the same pools give the same file. */
export function baselineOf({ version, tokenizer, pools }: Report): object {
  return { version, tokenizer, pools };
}
