import { median } from "./speed/timing.ts";

export type Target = [name: string, value: number, aim: string];

export function atMost(name: string, value: number, bound: number): Target {
  return [name, value, `≤ ${bound}`];
}

export function targetTable(all: readonly Target[]): string {
  return table(
    ["Measure", "Figure", "Aim"],
    all.map(([name, value, aim]) => [name, value.toFixed(2), aim]),
  );
}

export function spread([mid, low, high]: number[]): string {
  return `${mid?.toFixed(2)} (${low?.toFixed(2)}–${high?.toFixed(2)})`;
}

/** The median, with the lowest and the highest. */
export function spreadOf(values: readonly number[]): string {
  return spread([median(values), Math.min(...values), Math.max(...values)]);
}

export function table(head: string[], rows: string[][]): string {
  const widths = head.map((_, column) =>
    Math.max(...[head, ...rows].map((row) => row[column]?.length ?? 0)),
  );
  const line = (row: string[]) =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`;
  return [head, widths.map((width) => "-".repeat(width)), ...rows].map(line).join("\n");
}
