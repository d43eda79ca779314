import { formatValue } from "@internal/probe";
import type { Cell, Timing } from "./schema.ts";

export function formatTiming({ median, min, max, samples }: Timing): string {
  const ms = (value: number) => formatValue(value < 10 ? value : Math.round(value));
  return samples === 1 ? ms(median) : `${ms(median)} (${ms(min)}–${ms(max)})`;
}

export function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}

/** The cells of the smallest and the largest catalog, by size, with no selected pool's. */
export function endsOf(cells: readonly Cell[]): [size: number, cells: Cell[]][] {
  const fixed = cells.filter(({ wiring }) => wiring !== "selected");
  const bySize = [...Map.groupBy(fixed, ({ tools }) => tools)].toSorted(([a], [b]) => a - b);
  return bySize.filter((_, n) => n === 0 || n === bySize.length - 1);
}
