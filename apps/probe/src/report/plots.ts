import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { megabytes } from "./figures.ts";
import { TASK_TITLES } from "./matrix-sections.ts";
import type { Cell, Surface, Timing } from "./schema.ts";
import { SET_UPS } from "./set-ups.ts";

export interface Chart {
  readonly file: string;
  readonly svg: string;
}

interface Measure {
  readonly file: string;
  readonly title: string;
  readonly of: (cell: Cell) => number | Timing | null;
  /** A selector changes what eve requests, and not what the model is shown. */
  readonly wiring?: "selected";
}

interface Point extends Omit<Timing, "samples"> {
  readonly tools: number;
  readonly surface: Surface;
}

// Okabe and Ito's palette, and a symbol for each: lines often lie on top of each other.
const STYLES = {
  direct: { colour: "#666666", symbol: "square", radius: 4.5 },
  "direct+code": { colour: "#000000", symbol: "triangle", radius: 2.5 },
  "direct+offload": { colour: "#e69f00", symbol: "square", radius: 3 },
  "direct+offload+code": { colour: "#8c6d00", symbol: "cross", radius: 3 },
  tools: { colour: "#009e73", symbol: "star", radius: 5 },
  meta: { colour: "#0072b2", symbol: "circle", radius: 3.5 },
  "meta+code": { colour: "#56b4e9", symbol: "triangle", radius: 2.5 },
  native: { colour: "#d55e00", symbol: "diamond", radius: 4 },
  "native+code": { colour: "#cc79a7", symbol: "triangle", radius: 2.5 },
} as const;
// As wide as a phone's page, so that no text is scaled down there.
const [WIDTH, HEIGHT] = [340, 360];
const LEGEND_ROW = 17;

const { cold, warm, large } = TASK_TITLES;
const wire = ({ tasks }: Cell) => tasks.cold.counts.wireSchemaBytes / 1000;
const OVERVIEW: Measure[] = [
  {
    file: "tokens-lookup",
    title: `${cold}: input tokens`,
    of: (c) => c.tasks.cold.counts.inputTokens,
  },
  {
    file: "tokens-large",
    title: `${large}: input tokens`,
    of: (c) => c.tasks.large.counts.inputTokens,
  },
  { file: "wire-schemas", title: `${cold}: schema kB on the wire`, of: wire },
];
const MEASURES: Measure[] = [
  ...OVERVIEW,
  {
    file: "wire-schemas-selected",
    title: "Selected pool: schema kB on the wire",
    of: wire,
    wiring: "selected",
  },
  { file: "latency-cold", title: `${cold}: latency in ms`, of: (c) => c.tasks.cold.turnMs },
  { file: "latency-warm", title: `${warm}: latency in ms`, of: (c) => c.tasks.warm.turnMs },
  { file: "latency-large", title: `${large}: latency in ms`, of: (c) => c.tasks.large.turnMs },
  { file: "memory-eve", title: "Memory of eve in MB", of: (c) => megabytes(c.memory.eveBytes) },
  {
    file: "memory-server",
    title: "Memory of the pool server in MB",
    of: (c) => c.memory.serverBytes && megabytes(c.memory.serverBytes),
  },
];

/** Each is a complete SVG file, with its title and legend inside. */
export function drawCharts(cells: readonly Cell[]): Chart[] {
  return MEASURES.filter(({ wiring }) => !wiring || cells.some((c) => c.wiring === wiring))
    .filter(({ of }) => cells.some((cell) => of(cell) !== null))
    .map((measure) => ({ file: `${measure.file}.svg`, svg: draw(cells, measure) }));
}

/** Three counts in one picture. It holds no timing, so any machine draws the same. */
export function drawOverview(cells: readonly Cell[]): string {
  const title = "What each set-up costs an eve agent, by catalog size (tokens are an estimate)";
  const drawn = OVERVIEW.map(
    (measure, n) => `<g transform="translate(${n * WIDTH})">${draw(cells, measure)}</g>`,
  );
  const width = WIDTH * OVERVIEW.length;
  const size = `width="${width}" height="${HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${HEIGHT}" role="img"><title>${title}</title><rect ${size} fill="white"/>${drawn.join("")}</svg>\n`;
}

function draw(cells: readonly Cell[], { title, of, wiring }: Measure): string {
  const points = cells.flatMap((cell): Point[] => {
    const figure = of(cell);
    if (figure === null || ![wiring ?? "fixed", "direct"].includes(cell.wiring)) return [];
    const spread =
      typeof figure === "number" ? { median: figure, min: figure, max: figure } : figure;
    return [{ ...spread, tools: cell.tools, surface: cell.surface }];
  });
  const sizes = [...new Set(points.map(({ tools }) => tools))];
  const { marks = [], ...layout } = sizes.length > 1 ? lines(points, sizes) : bars(points);
  const heading = {
    ...corner(layout),
    dy: 4 - (layout.marginTop ?? 0),
    fontSize: 13,
    fontWeight: 600,
  };
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ariaLabel: title,
    width: WIDTH,
    ...layout,
    marks: [...marks, Plot.text([title], heading)],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: #1a1a1a; font-size: 12px");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}

/** Places a mark at the picture's left edge. */
function corner({ marginLeft = 0 }: Plot.PlotOptions, indent = 0) {
  return { frameAnchor: "top-left", dx: 4 + indent - marginLeft } as const;
}

function lines(points: readonly Point[], sizes: number[]): Plot.PlotOptions {
  const bySurface = [...Map.groupBy(points, ({ surface }) => surface)];
  const margins = { marginLeft: 54, marginTop: 40 + LEGEND_ROW * Math.ceil(bySurface.length / 2) };
  const series = bySurface.map(([surface, line], n) => {
    const { colour, symbol, radius } = STYLES[surface];
    const stroke = { stroke: colour, strokeDasharray: surface.endsWith("+code") ? "4 5" : "none" };
    const [indent, dy] = [(n % 2) * 160, 34 + LEGEND_ROW * Math.floor(n / 2) - margins.marginTop];
    return [
      Plot.ruleX(line, { x: "tools", y1: "min", y2: "max", stroke: colour, strokeOpacity: 0.6 }),
      line.length > 1
        ? Plot.line(line, { ...stroke, x: "tools", y: "median", sort: "tools", strokeWidth: 2 })
        : [],
      Plot.dot(line, { x: "tools", y: "median", fill: colour, symbol, r: radius }),
      Plot.dot([0], { ...corner(margins, indent + 6), dy, fill: colour, symbol, r: 4 }),
      Plot.text([SET_UPS[surface].name], {
        ...corner(margins, indent + 17),
        dy,
        lineAnchor: "middle",
      }),
    ];
  });
  return {
    ...margins,
    height: HEIGHT,
    marginBottom: 46,
    x: { type: "log", inset: 16 },
    y: { zero: true, nice: true, grid: true, ticks: 5, label: null },
    marks: [
      Plot.axisX(sizes, {
        // A log scale's own format would leave some sizes unlabelled.
        text: (size: number) => String(size),
        label: "Tools in the catalog (log scale)",
        labelAnchor: "center",
        labelArrow: "none",
        labelOffset: 38,
      }),
      Plot.ruleY([0]),
      series,
    ],
  };
}

/** One catalog size shows no trend. */
function bars(points: readonly Point[]): Plot.PlotOptions {
  const y = ({ surface }: Point) => SET_UPS[surface].name;
  return {
    height: 60 + 24 * points.length,
    marginTop: 30,
    marginLeft: 140,
    marginRight: 24,
    x: { nice: true, grid: true, ticks: 2, label: null },
    y: { domain: points.map(y), label: null },
    marks: [
      Plot.barX(points, { y, x: "median", fill: ({ surface }: Point) => STYLES[surface].colour }),
      Plot.ruleY(points, { y, x1: "min", x2: "max" }),
    ],
  };
}
