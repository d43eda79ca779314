import { formatValue, type Table } from "@internal/probe";
import { endsOf } from "./figures.ts";
import { type Cell, isDirect, KINDS, type Kind, type Report, type Surface } from "./schema.ts";
import { SET_UPS } from "./set-ups.ts";

/** One figure of the default pool, beside that of whichever of eve's own set-ups is cheapest at it. */
export interface Ratio {
  readonly label: string;
  readonly pool: number;
  readonly eve: number;
  readonly best: Surface;
}

type Figures = [surface: Surface, figure: number | undefined][];

const KIND_TITLES: Record<Kind, string> = {
  api: "GitHub's JSON",
  rows: "Rows as JSON",
  prose: "Rows inside prose",
  text: "Plain text",
  large: "Results over 24 kB",
};

export function ratiosOf({ matrix, longTask = [] }: Pick<Report, "matrix" | "longTask">): Ratio[] {
  const bySize = (label: string, of: (cell: Cell) => number | undefined) =>
    endsOf(matrix?.cells ?? []).flatMap(([size, cells]) =>
      ratio(
        `${label}, ${formatValue(size)} tools`,
        cells.map((cell) => [cell.surface, of(cell)]),
      ),
    );
  const long = (label: string, of: "resultTokens" | "cachedCost" | "inputTokens") =>
    ratio(
      label,
      longTask.map(({ surface, counts }) => [surface, counts[of]]),
    );
  return [
    ...long("Tokens of real results", "resultTokens"),
    ...long("The long task's cost, with a cache", "cachedCost"),
    ...long("The long task's tokens, with no cache", "inputTokens"),
    ...bySize("Reading a large result whole, with a cache", (c) => c.readAll?.counts.cachedCost),
    ...bySize("Adding up a large result, with a cache", (c) => c.tasks.large.counts.cachedCost),
    ...bySize("Tokens of one lookup", ({ tasks }) => tasks.cold.counts.inputTokens),
    ...bySize(
      "Tokens of two lookups",
      ({ tasks }) => tasks.cold.counts.inputTokens + tasks.warm.counts.inputTokens,
    ),
    ...bySize(
      "Two lookups, with a cache",
      ({ tasks: { cold, warm } }) =>
        cold.counts.cachedCost && cold.counts.cachedCost + (warm.counts.cachedCost ?? 0),
    ),
  ];
}

/** The tokens of the long task's results. */
export function ratiosByKind({ longTask = [] }: Pick<Report, "longTask">): Ratio[] {
  return KINDS.flatMap((kind) =>
    ratio(
      KIND_TITLES[kind],
      longTask.map(({ surface, resultTokens }) => [surface, resultTokens[kind]]),
    ),
  );
}

export function ratioTable(ratios: readonly Ratio[]): Table {
  return {
    head: ["Measure", "Ratio", "Pool", "eve at its best"],
    rows: ratios.map(({ label, pool, eve, best }) => [
      label,
      (pool / eve).toFixed(2),
      pool,
      `${formatValue(eve)} (${SET_UPS[best].name})`,
    ]),
  };
}

function ratio(label: string, figures: Figures): Ratio[] {
  const [, pool] = figures.find(([surface]) => surface === "tools") ?? [];
  const [cheapest] = figures
    .flatMap(([best, eve]) => (isDirect(best) && eve !== undefined ? [{ best, eve }] : []))
    .toSorted((a, b) => a.eve - b.eve);
  return pool !== undefined && cheapest ? [{ label, pool, ...cheapest }] : [];
}
