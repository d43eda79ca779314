import type { Timing } from "./schema.ts";

export interface Table {
  readonly head: string[];
  readonly rows: (string | number)[][];
}

/** Plain text throughout. Each renderer escapes it in its own way. */
export interface Section {
  readonly title: string;
  readonly text?: string;
  readonly table?: Table;
  /** The page shows its plots after this one. */
  readonly plotted?: boolean;
  /** Detail that starts folded away. */
  readonly folded?: boolean;
}

export function formatValue(value: string | number): string {
  return typeof value === "number" ? value.toLocaleString("en-US") : value;
}

/** For each column, whether it holds figures alone, and so is aligned to the right. */
export function figureColumns({ head, rows }: Table): boolean[] {
  return head.map((_, column) =>
    rows.every((row) => /^[\d.,()– ]+$/.test(formatValue(row[column] ?? ""))),
  );
}

export function formatTiming({ median, min, max, samples }: Timing): string {
  const ms = (value: number) => formatValue(value < 10 ? value : Math.round(value));
  return samples === 1 ? ms(median) : `${ms(median)} (${ms(min)}–${ms(max)})`;
}

export function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}
