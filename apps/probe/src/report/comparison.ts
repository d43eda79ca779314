import { formatValue, type Table } from "@internal/probe";
import { formatTiming, megabytes } from "./figures.ts";
import type { Cell, Timing } from "./schema.ts";

interface Measure {
  readonly label: string;
  readonly of: (cell: Cell) => number | Timing | null;
  /** A selector changes what eve requests, not what the model is shown. */
  readonly bothWirings?: boolean;
  /** Too noisy to name a winner. */
  readonly oneSample?: boolean;
  /** It depends on the machine and on its load. */
  readonly isTimed?: boolean;
}

const MEASURES: Measure[] = [
  { label: "Tokens, first lookup", of: (c) => c.tasks.cold.counts.inputTokens },
  { label: "Tokens, second lookup", of: (c) => c.tasks.warm.counts.inputTokens },
  { label: "Tokens, large result", of: (c) => c.tasks.large.counts.inputTokens },
  { label: "Tokens, reading it whole", of: (c) => c.readAll?.counts.inputTokens ?? null },
  { label: "Model calls, first lookup", of: (c) => c.tasks.cold.counts.modelCalls },
  {
    label: "Schema kB on the wire, first lookup",
    of: (c) => Math.round(c.tasks.cold.counts.wireSchemaBytes / 1000),
    bothWirings: true,
  },
  {
    label: "Turn ms, first lookup",
    of: (c) => c.tasks.cold.turnMs,
    bothWirings: true,
    isTimed: true,
  },
  {
    label: "Turn ms, large result",
    of: (c) => c.tasks.large.turnMs,
    bothWirings: true,
    isTimed: true,
  },
  { label: "eve MB", of: (c) => megabytes(c.memory.eveBytes), oneSample: true },
  {
    label: "Server MB",
    of: (c) => c.memory.serverBytes && megabytes(c.memory.serverBytes),
    oneSample: true,
  },
];

export function spreadOf(figure: number | Timing): Omit<Timing, "samples"> {
  return typeof figure === "number" ? { median: figure, min: figure, max: figure } : figure;
}

/** The surfaces side by side, at the smallest and the largest catalog. The plots show those between. */
export function compareSurfaces(cells: readonly Cell[], only?: "counts" | "timings"): Table {
  const measures = MEASURES.filter(
    ({ isTimed, oneSample }) => only !== (isTimed || oneSample ? "counts" : "timings"),
  );
  const surfaces = [...new Set(cells.map(({ surface }) => surface))];
  const sizes = cells.map(({ tools }) => tools);
  const ends = [...new Set([Math.min(...sizes), Math.max(...sizes)])];

  function row({ label, of, oneSample }: Measure, wiring: string, tools: number) {
    const figures = new Map(
      cells
        .filter((cell) => cell.tools === tools && [wiring, "direct"].includes(cell.wiring))
        .map((cell) => [cell.surface, of(cell)]),
    );
    const shown = surfaces.map((surface) => show(figures.get(surface)));
    const isNoisy =
      oneSample || figures.values().some((f) => typeof f === "object" && f?.samples === 1);
    return [label, wiring, tools, ...shown, isNoisy ? "" : lowest(figures)];
  }

  return {
    head: ["Measure", "Pool", "Tools", ...surfaces, "Lowest"],
    rows: measures.flatMap((measure) =>
      (measure.bothWirings ? ["fixed", "selected"] : ["fixed"]).flatMap((wiring) =>
        ends.map((tools) => row(measure, wiring, tools)),
      ),
    ),
  };
}

function show(figure: number | Timing | null | undefined): string {
  if (figure === undefined || figure === null) return "–";
  return typeof figure === "number" ? formatValue(figure) : formatTiming(figure);
}

/** The surface with the lowest median, then each one whose spread overlaps it. */
function lowest(figures: ReadonlyMap<string, number | Timing | null>): string {
  const ranked = [...figures]
    .flatMap(([surface, figure]) => (figure === null ? [] : [{ surface, ...spreadOf(figure) }]))
    .toSorted((a, b) => a.median - b.median);
  const tied = ranked.filter(({ min }) => min <= (ranked[0]?.max ?? 0));
  if (tied.length > 1 && tied.length === ranked.length) return "a tie";
  return tied.map(({ surface }) => surface).join(", ");
}
