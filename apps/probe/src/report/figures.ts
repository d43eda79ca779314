import { formatValue } from "@internal/probe";
import type { Timing } from "./schema.ts";

export function formatTiming({ median, min, max, samples }: Timing): string {
  const ms = (value: number) => formatValue(value < 10 ? value : Math.round(value));
  return samples === 1 ? ms(median) : `${ms(median)} (${ms(min)}–${ms(max)})`;
}

export function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}
