import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { spreadOf } from "./comparison.ts";
import { megabytes } from "./figures.ts";
import { TASK_TITLES } from "./matrix-sections.ts";
import type { Cell, Surface, Timing } from "./schema.ts";

export interface Chart {
  readonly file: string;
  readonly svg: string;
}

type Measure = (cell: Cell) => number | Timing | null;

interface Point extends Omit<Timing, "samples"> {
  readonly tools: number;
  readonly surface: Surface;
  readonly panel: string;
}

// Okabe and Ito's palette, and a symbol for each: lines often lie on top of each other.
const STYLES = {
  direct: { colour: "#666666", symbol: "square", radius: 4.5 },
  "direct+code": { colour: "#000000", symbol: "triangle", radius: 2.5 },
  "direct+offload": { colour: "#e69f00", symbol: "square", radius: 3 },
  "direct+offload+code": { colour: "#8c6d00", symbol: "triangle", radius: 2.5 },
  tools: { colour: "#009e73", symbol: "star", radius: 5 },
  meta: { colour: "#0072b2", symbol: "circle", radius: 3.5 },
  "meta+code": { colour: "#56b4e9", symbol: "triangle", radius: 2.5 },
  native: { colour: "#d55e00", symbol: "diamond", radius: 4 },
  "native+code": { colour: "#cc79a7", symbol: "triangle", radius: 2.5 },
} as const;
const HEIGHT = 330;
const MARGIN_LEFT = 60;
const CAPTION = { frameAnchor: "top-left", facet: "super" } as const;

const lookupTokens: Measure = (c) => c.tasks.cold.counts.inputTokens;
const largeTokens: Measure = (c) => c.tasks.large.counts.inputTokens;
const wireSchemas: Measure = (c) => c.tasks.cold.counts.wireSchemaBytes / 1000;

const CHARTS: [file: string, title: string, measure: Measure][] = [
  ["tokens-lookup", `${TASK_TITLES.cold}: input tokens (estimate)`, lookupTokens],
  ["tokens-large", `${TASK_TITLES.large}: input tokens (estimate)`, largeTokens],
  ["latency-cold", `${TASK_TITLES.cold}: turn latency in ms`, (c) => c.tasks.cold.turnMs],
  ["latency-warm", `${TASK_TITLES.warm}: turn latency in ms`, (c) => c.tasks.warm.turnMs],
  ["latency-large", `${TASK_TITLES.large}: turn latency in ms`, (c) => c.tasks.large.turnMs],
  ["wire-schemas", `${TASK_TITLES.cold}: schema kB on the wire`, wireSchemas],
  ["memory-eve", "Memory of eve in MB", (c) => megabytes(c.memory.eveBytes)],
  [
    "memory-server",
    "Memory of the pool server in MB",
    (c) => c.memory.serverBytes && megabytes(c.memory.serverBytes),
  ],
];

/** Each is a complete SVG file, with its title and legend inside. */
export function drawCharts(cells: readonly Cell[]): Chart[] {
  return CHARTS.map(([file, title, measure]) => {
    const points = ["fixed", "selected"].flatMap((wiring) =>
      pointsOf(cells, wiring, measure, `${wiring} pool`),
    );
    const svg = draw(points, { title, width: 640, marks: [heading(title), legend(points)] });
    return { file: `${file}.svg`, svg };
  });
}

/** Three counts of a fixed pool in one picture. It holds no timing, so any machine draws the same. */
export function drawOverview(cells: readonly Cell[]): string {
  const panels: [string, Measure][] = [
    ["One lookup: schema kB on the wire", wireSchemas],
    ["One lookup: input tokens", lookupTokens],
    ["A large result: input tokens", largeTokens],
  ];
  const width = 290;
  const title = "What each surface costs an eve agent, by catalog size (tokens are an estimate)";
  const drawn = panels.map(([panel, measure], index) => {
    const points = pointsOf(cells, "fixed", measure, panel);
    // The first panel's captions run on over the others.
    const marks = index === 0 ? [heading(title), legend(points)] : [];
    const svg = draw(points, { title: panel, width, marks });
    return `<g transform="translate(${index * width})">${svg}</g>`;
  });
  const size = `width="${width * panels.length}" height="${HEIGHT}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width * panels.length} ${HEIGHT}" role="img"><title>${title}</title><style>svg svg { overflow: visible }</style><rect ${size} fill="white"/>${drawn.join("")}</svg>\n`;
}

/** Direct is the yardstick beside either wiring. */
function pointsOf(cells: readonly Cell[], wiring: string, of: Measure, panel: string): Point[] {
  return cells.flatMap((cell) => {
    const figure = of(cell);
    if (figure === null || ![wiring, "direct"].includes(cell.wiring)) return [];
    return [{ ...spreadOf(figure), tools: cell.tools, surface: cell.surface, panel }];
  });
}

function heading(title: string): Plot.Markish {
  return Plot.text([title], { ...CAPTION, dx: -52, dy: -72, fontSize: 14, fontWeight: 600 });
}

function legend(points: readonly Point[]): Plot.Markish {
  return [...new Set(points.map(({ surface }) => surface))].map((surface, index) => {
    const { colour: fill, symbol } = STYLES[surface];
    const dx = index * 90 - 46;
    return [
      Plot.dot([0], { ...CAPTION, dx, dy: -42, fill, symbol, r: 4 }),
      Plot.text([surface], { ...CAPTION, dx: dx + 11, dy: -42, lineAnchor: "middle" }),
    ];
  });
}

function draw(
  points: readonly Point[],
  { title, width, marks }: { title: string; width: number; marks: Plot.Markish[] },
): string {
  const sizes = [...new Set(points.map(({ tools }) => tools))];
  const series = [...Map.groupBy(points, ({ surface }) => surface)].map(([surface, line]) => {
    const { colour, symbol, radius } = STYLES[surface];
    const place = { x: "tools", fx: "panel" };
    const stroke = { stroke: colour, strokeDasharray: surface.endsWith("+code") ? "4 5" : "none" };
    return [
      Plot.ruleX(line, { ...place, y1: "min", y2: "max", stroke: colour, strokeOpacity: 0.6 }),
      Plot.line(line, { ...place, ...stroke, y: "median", sort: "tools", strokeWidth: 2 }),
      Plot.dot(line, { ...place, y: "median", fill: colour, symbol, r: radius }),
    ];
  });
  const svg = Plot.plot({
    document: parseHTML("<html></html>").document,
    ariaLabel: title,
    width,
    height: HEIGHT,
    marginTop: 82,
    marginLeft: MARGIN_LEFT,
    marginBottom: 46,
    x: { type: "log", inset: 16 },
    y: { zero: true, nice: true, grid: true, ticks: 5, label: null },
    fx: { label: null, tickPadding: 12 },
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
      marks,
    ],
  });
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("style", "background: white; color: #1a1a1a; font-size: 12px");
  svg.setAttribute("role", "img");
  return svg.outerHTML;
}
