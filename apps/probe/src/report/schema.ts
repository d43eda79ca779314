import { toolListSchema } from "@internal/probe";
import { z } from "zod";

export const REPORT_VERSION = 1;
/** Rises when the scripted model takes other steps, so that counts stop being comparable. */
export const SCRIPT_VERSION = 2;
/** eve's default `limit`, which a run that records no `hits` took. */
export const EVE_HITS = 10;
/** eve with no pool, as it comes and with its options. */
const DIRECT = ["direct", "direct+code", "direct+offload", "direct+offload+code"] as const;
export const APPS = [...DIRECT, "tools", "fixed", "selected"] as const;
/** What can be set beside direct, which always runs. */
export const SURFACES = [
  "direct+code",
  "direct+offload",
  "direct+offload+code",
  "tools",
  "meta",
  "meta+code",
  "native",
  "native+code",
] as const;
export const TASKS = ["cold", "warm", "large"] as const;
/** The shapes of the long task's results. One over 24 kB is `large`, whatever its shape. */
export const KINDS = ["api", "rows", "prose", "text", "large"] as const;

export function isDirect(name: string): name is (typeof DIRECT)[number] {
  return DIRECT.some((direct) => direct === name);
}

const surface = z.enum(["direct", ...SURFACES]);
const wiring = z.enum(["direct", "fixed", "selected"]);
const timing = z.object({
  median: z.number(),
  min: z.number(),
  max: z.number(),
  samples: z.int(),
});

const taskFigures = z.object({
  turnMs: timing,
  discoveryMs: timing,
  counts: z.object({
    inputTokens: z.int(),
    /** In the price of one input token. */
    cachedCost: z.int().optional(),
    modelCalls: z.int(),
    serviceCalls: z.int(),
    wireSchemaBytes: z.int(),
    wireResultBytes: z.int(),
    modelSchemaBytes: z.int(),
    modelResultBytes: z.int(),
  }),
  mcpRequests: z.record(z.string(), z.int()),
});

const guardedFigures = taskFigures.omit({ discoveryMs: true }).partial({ turnMs: true });

const cell = z.object({
  id: z.string(),
  tools: z.int(),
  surface,
  wiring,
  startupMs: z.number(),
  firstTurnMs: z.number(),
  memory: z.object({ eveBytes: z.int(), serverBytes: z.int().nullable() }),
  tasks: z.record(z.enum(TASKS), taskFigures),
  readAll: taskFigures.optional(),
});

const matrix = z.object({
  script: z.int().optional(),
  builds: z.array(z.object({ wiring: z.enum(APPS), ms: z.number() })),
  cells: z.array(cell),
  /** Cells that did not run, because a native pool refuses that many tools. */
  overCap: z.array(z.string()),
});

const longTask = z.array(
  z.object({
    surface,
    counts: z.object({
      inputTokens: z.int(),
      cachedCost: z.int(),
      modelCalls: z.int(),
      /** What the model read of results, each counted once. */
      resultTokens: z.int(),
    }),
    resultTokens: z.record(z.enum(KINDS), z.int()),
  }),
);

const endpoint = z.object({
  url: z.string(),
  protocol: z.string(),
  tools: z.int(),
  coldMs: timing,
  warmMs: timing,
  counts: z.object({
    requests: z.int(),
    listingBytes: z.int(),
    listingTokens: z.int(),
    guidanceBytes: z.int(),
    guidanceTokens: z.int(),
  }),
  /** What it offers. For a meta pool, these are the tools behind its listing. */
  catalog: toolListSchema.optional(),
  /** The services that need a person's sign-in. */
  notChecked: z.array(z.string()).optional(),
  largest: z.array(z.object({ name: z.string(), description: z.string(), bytes: z.int() })),
});

const recall = z.object({ at1: z.number(), at8: z.number() });
const meanCost = z.object({ inputTokens: z.int(), modelCalls: z.number() });
const lookup = z.object({
  direct: meanCost,
  tools: meanCost,
  /** `tools` without suggestions. */
  unsuggested: meanCost,
  suggestionHits: z.number(),
  suggestionTokens: z.int(),
});
const search = z.object({
  tools: z.int(),
  services: z.int(),
  /** What every model call carries: the listed tools, the instructions and the list of services. */
  fixedTokens: z.object({ direct: z.int(), tools: z.int() }).optional(),
  groups: z.array(
    z.object({
      source: z.string().nullable(),
      queries: z.int(),
      pool: recall,
      eve: recall,
      lookup: lookup.optional(),
    }),
  ),
});

const check = z.object({
  name: z.enum([
    "answers",
    "listing",
    "cap",
    "isolation",
    "paging",
    "guidance",
    "cache",
    "secrecy",
    "coverage",
    "health",
    "catalog",
    "baseline",
  ]),
  subject: z.string(),
  passed: z.boolean(),
  problems: z.array(z.string()),
});

const change = z.object({
  figure: z.string(),
  before: z.number(),
  after: z.number(),
  verdict: z.enum(["regression", "tolerated", "improvement", "timing"]),
});

/** `report.json`. Users commit it as a baseline, so anything but an addition needs a new version. */
export const reportSchema = z.object({
  version: z.literal(REPORT_VERSION, "This is not a probe report, or it needs a newer probe."),
  createdAt: z.string(),
  seconds: z.number(),
  seed: z.int(),
  /** How many signatures the model asks a search for. */
  hits: z.int().min(1).default(EVE_HITS),
  tokenizer: z.string(),
  versions: z.record(z.string(), z.string()),
  hardware: z.object({ cpu: z.string(), cores: z.int(), memoryBytes: z.int(), os: z.string() }),
  checks: z.array(check),
  matrix: matrix.optional(),
  longTask: longTask.optional(),
  endpoint: endpoint.optional(),
  search: search.optional(),
  /** What differs from the baseline, when one was given. */
  changes: z.array(change).optional(),
});

/** The part of a report that `--baseline` reads, so any report will do. Alone, it is `baseline.json`. */
export const baselineSchema = reportSchema
  .pick({ version: true, seed: true, hits: true, tokenizer: true, longTask: true })
  .extend({
    matrix: z
      .object({
        script: z.int().optional(),
        cells: z.array(
          z.object({
            id: z.string(),
            tasks: z.record(z.enum(TASKS), guardedFigures),
            readAll: guardedFigures.optional(),
          }),
        ),
      })
      .optional(),
    endpoint: endpoint
      .pick({ coldMs: true, warmMs: true, counts: true, catalog: true })
      .partial({ coldMs: true, warmMs: true })
      .optional(),
    search: search.pick({ groups: true }).optional(),
  });

export type Baseline = z.infer<typeof baselineSchema>;
export type Report = z.infer<typeof reportSchema>;
export type Findings = Pick<Report, "checks" | "matrix" | "longTask" | "endpoint" | "search">;
export type Surface = z.infer<typeof surface>;
export type Timing = z.infer<typeof timing>;
export type TaskFigures = z.infer<typeof taskFigures>;
export type Cell = z.infer<typeof cell>;
export type LongTask = z.infer<typeof longTask>;
export type Kind = (typeof KINDS)[number];
export type Matrix = z.infer<typeof matrix>;
export type Check = z.infer<typeof check>;
export type Change = z.infer<typeof change>;
