import { existsSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import { ROOT } from "@fixtures/harness";
import { MIN_TOOLS } from "@fixtures/services/catalog";
import { parsePercent } from "@internal/probe";
import { Command, InvalidArgumentError, Option } from "commander";
import type { MatrixOptions } from "./matrix/run-matrix.ts";
import { EVE_HITS, SURFACES, type Surface } from "./report/schema.ts";

export interface Options extends Omit<MatrixOptions, "hits"> {
  readonly hits?: number;
  readonly only?: "sizes" | "long";
  readonly output?: string;
  readonly baseline?: string;
  readonly tolerance: number;
  readonly url?: string;
  readonly catalog?: string;
  readonly queries?: string;
  readonly embeddingModel?: string;
}

export const USAGE_ERROR = 2;
/** As many as a pool's search shows signatures for. */
export const DEFAULT_HITS = 3;
const MAX_TOOLS = 50_000;

const wholeNumber = (min: number, max: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a whole number from ${min} to ${max}.`);
};

const listOf =
  <T>(parse: (text: string) => T) =>
  (text: string) => [...new Set(text.split(",").map((item) => parse(item.trim())))];

function surface(text: string): Surface {
  const known = SURFACES.find((name) => name === text);
  if (known) return known;
  throw new InvalidArgumentError(`Choose from ${SURFACES.join(", ")}. Direct always runs.`);
}

function percent(text: string): number {
  const value = parsePercent(text);
  if (value !== undefined) return value;
  throw new InvalidArgumentError("Give a percentage, such as 2.5.");
}

// pnpm runs scripts at the workspace's root, and keeps the user's own folder here.
const path = (text: string) => resolve(process.env.INIT_CWD ?? ".", text);

export function parseOptions(args: string[]): Options {
  const matrixOnly = ["counts", "surfaces", "seed", "only"];
  const command = new Command("pnpm probe:catalog")
    .description("Measure what each surface costs a real eve agent. See docs/probe.md.")
    .option(
      "--counts <list>",
      "catalog sizes",
      listOf(wholeNumber(MIN_TOOLS, MAX_TOOLS)),
      [40, 100, 250, 500, 1000],
    )
    .option("--surfaces <list>", SURFACES.join(", "), listOf(surface), [
      "direct+code",
      "direct+offload",
      "direct+offload+code",
      "tools",
      "meta",
      "native",
      "native+code",
    ])
    .addOption(
      new Option("--only <part>", "run the catalog sizes alone, or the long task alone").choices([
        "sizes",
        "long",
      ]),
    )
    .option("--seed <number>", "decides the catalog and its data", wholeNumber(0, 2 ** 32), 1)
    .option("--repeats <number>", "samples of each timing", wholeNumber(1, 100), 3)
    .option(
      "--hits <number>",
      `signatures that the model asks a search for (default: the baseline's, or ${DEFAULT_HITS})`,
      wholeNumber(1, EVE_HITS),
    )
    .option("--output <dir>", "where to write the report (default: a temporary folder)", path)
    .option(
      "--baseline <file>",
      "an earlier report.json or baseline.json: fail if a count is worse",
      path,
    )
    .option("--tolerance <percent>", "how much worse a count may be", percent, 0)
    .addOption(
      new Option(
        "--url <url>",
        "measure this MCP endpoint's listing, with TOOLPOOL_TOKEN if set",
      ).conflicts([...matrixOnly, "hits", "catalog", "queries"]),
    )
    .addOption(
      new Option(
        "--catalog <file>",
        "measure search and a lookup's tokens on these tools, as JSON lines",
      )
        .argParser(path)
        .conflicts(matrixOnly),
    )
    .option("--queries <file>", "labelled queries for --catalog, as JSON lines", path)
    .option(
      "--embedding-model <file>",
      "for --catalog: a module whose default export is an AI SDK embedding model",
      path,
    )
    .addHelpText("after", "\nExit codes: 0 passed, 1 a check failed, 2 the probe could not run.")
    .exitOverride();
  // pnpm passes on the `--` that npm users type.
  const options = command
    .parse(args[0] === "--" ? args.slice(1) : args, { from: "user" })
    .opts<Options>();
  if (!options.catalog !== !options.queries)
    command.error("Give --catalog and --queries together.");
  if (options.embeddingModel && !options.catalog)
    command.error("--embedding-model is measured on your own tools. Give --catalog and --queries.");
  if (options.embeddingModel && !existsSync(options.embeddingModel))
    command.error(`There is no file ${options.embeddingModel}. Check --embedding-model.`);
  const { output, baseline } = options;
  if (output && (output + sep).startsWith(ROOT + sep)) {
    command.error("--output must be outside the checkout. Leave it out for a temporary folder.");
  }
  if (output && ["report.json", "baseline.json"].some((name) => join(output, name) === baseline)) {
    command.error("This run would overwrite its own baseline. Choose another --output.");
  }
  return options;
}
