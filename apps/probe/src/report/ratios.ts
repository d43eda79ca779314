import { formatValue, type Table } from "@internal/probe";
import { sum } from "../statistics.ts";
import { isDirect, type Report, type Surface, type TaskFigures } from "./schema.ts";

/** One figure of the default pool, beside that of whichever of eve's own set-ups is cheapest at it. */
export interface Ratio {
  readonly label: string;
  readonly pool: number;
  readonly eve: number;
  readonly best: Surface;
}

type Figures = [surface: Surface, figure: number | undefined][];

export function ratiosOf({ matrix, longTask = [] }: Pick<Report, "matrix" | "longTask">): Ratio[] {
  const cells = matrix?.cells ?? [];
  const sizes = cells.map(({ tools }) => tools);
  const ends = [...new Set([Math.min(...sizes), Math.max(...sizes)])];
  const tokens = (...tasks: TaskFigures[]) => sum(tasks.map(({ counts }) => counts.inputTokens));
  const bySize = (label: string, of: (cell: (typeof cells)[number]) => number | undefined) =>
    ends.flatMap((size) =>
      ratio(
        `${label}, ${formatValue(size)} tools`,
        cells.filter(({ tools }) => tools === size).map((cell) => [cell.surface, of(cell)]),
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
    ...bySize("Tokens of one lookup", ({ tasks }) => tokens(tasks.cold)),
    ...bySize("Tokens of two lookups", ({ tasks }) => tokens(tasks.cold, tasks.warm)),
  ];
}

export function ratioTable(ratios: readonly Ratio[]): Table {
  return {
    head: ["Measure", "Ratio", "Pool", "eve at its best", "Which is"],
    rows: ratios.map(({ label, pool, eve, best }) => [
      label,
      (pool / eve).toFixed(2),
      pool,
      eve,
      best,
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
