import type { Timing } from "./schema.ts";

/** Plain text throughout. Each renderer escapes it in its own way. */
export interface Section {
  readonly title: string;
  readonly text?: string;
  readonly table?: { readonly head: string[]; readonly rows: (string | number)[][] };
  /** Detail that starts folded away. */
  readonly folded?: boolean;
}

export function formatValue(value: string | number): string {
  return typeof value === "number" ? value.toLocaleString("en-US") : value;
}

export function formatTiming({ median, min, max }: Timing): string {
  const ms = (value: number) => formatValue(value < 10 ? value : Math.round(value));
  return `${ms(median)} (${ms(min)}–${ms(max)})`;
}

export function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}
