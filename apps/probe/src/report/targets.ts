import type { Table } from "@internal/probe";
import type { Cell, Surface } from "./schema.ts";

interface Ratio {
  readonly label: string;
  readonly of: (cell: Cell) => number | undefined;
  readonly against: Surface;
  /** The most that `tools` should take, as a share of `against`. */
  readonly target?: number;
}

const tokens = (task: keyof Cell["tasks"]) => (cell: Cell) => cell.tasks[task].counts.inputTokens;

const RATIOS: Ratio[] = [
  { label: "Tokens, first lookup", of: tokens("cold"), against: "direct", target: 0.7 },
  {
    label: "Tokens, two lookups together",
    of: (cell) => tokens("cold")(cell) + tokens("warm")(cell),
    against: "direct",
    target: 0.7,
  },
  {
    label: "Model calls, first lookup",
    of: (cell) => cell.tasks.cold.counts.modelCalls,
    against: "direct",
    target: 1,
  },
  { label: "Tokens, large result", of: tokens("large"), against: "direct", target: 0.3 },
  { label: "Tokens, large result", of: tokens("large"), against: "direct+code", target: 1 },
  {
    label: "Tokens, reading a large result whole",
    of: (cell) => cell.readAll?.counts.inputTokens,
    against: "direct",
  },
];

/** `tools` as a share of an agent with no pool, at the smallest and the largest catalog. */
export function compareWithTargets(cells: readonly Cell[]): Table {
  const sizes = cells.map(({ tools }) => tools);
  const ends = [...new Set([Math.min(...sizes), Math.max(...sizes)])];
  const rows = RATIOS.flatMap(({ label, of, against, target }) =>
    ends.flatMap((size) => {
      const [ours, theirs] = ["tools", against].map((surface) => {
        const cell = cells.find((c) => c.tools === size && c.surface === surface);
        return cell && of(cell);
      });
      if (ours === undefined || theirs === undefined) return [];
      const verdict = target && `≤ ${target}: ${ours / theirs <= target ? "met" : "missed"}`;
      return [[label, size, ours, against, theirs, (ours / theirs).toFixed(2), verdict ?? "None"]];
    }),
  );
  return { head: ["Measure", "Tools", "tools", "Against", "Its figure", "Ratio", "Target"], rows };
}
