import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { TASK_TITLES } from "./matrix-sections.ts";
import type { Cell, Surface, Timing } from "./schema.ts";
import { megabytes } from "./section.ts";

export interface Chart {
  readonly file: string;
  readonly svg: string;
}

type Measure = (cell: Cell) => number | Timing | null;

// Okabe and Ito's palette, which readers with colour blindness can tell apart.
const COLOURS: Record<Surface, string> = {
  direct: "#666666",
  meta: "#0072b2",
  "meta+code": "#009e73",
  native: "#d55e00",
  "native+code": "#cc79a7",
};
const WIDTH = 640;

const CHARTS: [file: string, title: string, measure: Measure][] = [
  [
    "tokens-lookup",
    `${TASK_TITLES.cold}: input tokens (estimate)`,
    (c) => c.tasks.cold.counts.inputTokens,
  ],
  [
    "tokens-large",
    `${TASK_TITLES.large}: input tokens (estimate)`,
    (c) => c.tasks.large.counts.inputTokens,
  ],
  ["latency-cold", `${TASK_TITLES.cold}: turn latency in ms`, (c) => c.tasks.cold.turnMs],
  ["latency-warm", `${TASK_TITLES.warm}: turn latency in ms`, (c) => c.tasks.warm.turnMs],
  ["latency-large", `${TASK_TITLES.large}: turn latency in ms`, (c) => c.tasks.large.turnMs],
  [
    "wire-schemas",
    `${TASK_TITLES.cold}: schema kB on the wire`,
    (c) => c.tasks.cold.counts.wireSchemaBytes / 1000,
  ],
  ["memory-eve", "Memory of eve in MB", (c) => megabytes(c.memory.eveBytes)],
  [
    "memory-server",
    "Memory of the pool server in MB",
    (c) => c.memory.serverBytes && megabytes(c.memory.serverBytes),
  ],
];

/** Each is a complete SVG file, with its title and legend inside. */
export function drawCharts(cells: readonly Cell[]): Chart[] {
  return CHARTS.map(([file, title, measure]) => ({
    file: `${file}.svg`,
    svg: draw(cells, title, measure),
  }));
}

function draw(cells: readonly Cell[], title: string, measure: Measure): string {
  const points = cells.flatMap((cell) => {
    const value = measure(cell);
    if (value === null) return [];
    const spread = typeof value === "number" ? { median: value, min: value, max: value } : value;
    // The direct line is the yardstick in both panels.
    const wirings = cell.wiring === "direct" ? ["fixed", "selected"] : [cell.wiring];
    const { tools, surface } = cell;
    return wirings.map((wiring) => ({ ...spread, tools, surface, panel: `${wiring} pool` }));
  });
  const surfaces = [...new Set(points.map(({ surface }) => surface))];
  const sizes = [...new Set(points.map(({ tools }) => tools))];
  const series = { x: "tools", fx: "panel", stroke: "surface" };
  const caption = { frameAnchor: "top-left", facet: "super" } as const;

  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ariaLabel: title,
    width: WIDTH,
    height: 320,
    marginTop: 76,
    marginLeft: 56,
    marginBottom: 40,
    x: { type: "log", ticks: sizes, tickFormat: "d", label: "Tools in the catalog", inset: 16 },
    y: { zero: true, nice: true, grid: true, label: null },
    fx: { label: null },
    color: { domain: surfaces, range: surfaces.map((surface) => COLOURS[surface]) },
    marks: [
      Plot.ruleY([0]),
      Plot.ruleX(points, { ...series, y1: "min", y2: "max" }),
      Plot.line(points, { ...series, y: "median", z: "surface", sort: "tools", strokeWidth: 2 }),
      Plot.dot(points, { ...series, y: "median", fill: "surface", r: 2.5 }),
      Plot.text([title], { ...caption, dx: -48, dy: -68, fontSize: 14, fontWeight: 600 }),
      surfaces.map((surface, index) =>
        Plot.text([`● ${surface}`], {
          ...caption,
          dx: index * 104 - 48,
          dy: -46,
          fill: COLOURS[surface],
        }),
      ),
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: #1a1a1a; font-size: 12px");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}
