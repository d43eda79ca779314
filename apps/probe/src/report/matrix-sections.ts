import { timingOf } from "../statistics.ts";
import { type Cell, type Matrix, TASKS } from "./schema.ts";
import { formatTiming, formatValue, megabytes, type Section } from "./section.ts";

export const TASK_TITLES = {
  cold: "First lookup of a session",
  warm: "Second lookup of a session",
  large: "Adding up a large result",
};

export function matrixSections({ cells, builds, overCap }: Matrix): Section[] {
  const place = ({ tools, surface, wiring }: Cell) => [
    tools,
    surface,
    wiring === "direct" ? "none" : wiring,
  ];
  const head = ["Tools", "Surface", "Pool"];
  const skipped = `Not run, because a native pool refuses that many tools: ${overCap.join(", ")}.`;
  return [
    {
      title: "Which surface",
      text: `The lowest figure among the surfaces, and beside it eve connected straight to the services. Turns within each other's spread are a tie. ${overCap.length > 0 ? skipped : ""}`,
      table: {
        head: ["Tools", "Pool", "Measure", "Lowest", "Its figure", "Direct"],
        rows: winners(cells),
      },
    },
    ...TASKS.map((task) => ({
      title: TASK_TITLES[task],
      folded: true,
      table: {
        head: [
          ...head,
          "Turn ms",
          "Discovery ms",
          "Input tokens (estimate)",
          "Model calls",
          "Service calls",
          "Schema bytes, wire",
          "Schema bytes, model",
          "Result bytes, wire",
          "Result bytes, model",
          "MCP requests",
        ],
        rows: cells.map((cell) => {
          const { turnMs, discoveryMs, counts, mcpRequests } = cell.tasks[task];
          return [
            ...place(cell),
            formatTiming(turnMs),
            formatTiming(discoveryMs),
            counts.inputTokens,
            counts.modelCalls,
            counts.serviceCalls,
            counts.wireSchemaBytes,
            counts.modelSchemaBytes,
            counts.wireResultBytes,
            counts.modelResultBytes,
            Object.entries(mcpRequests)
              .map(([method, count]) => `${count} ${method}`)
              .join(", "),
          ];
        }),
      },
    })),
    {
      title: "Processes",
      text: "One sample for each cell. Memory is the resident set after every task.",
      folded: true,
      table: {
        head: [...head, "eve start-up ms", "First turn ms", "eve MB", "Server MB"],
        rows: cells.map((cell) => [
          ...place(cell),
          cell.startupMs,
          cell.firstTurnMs,
          megabytes(cell.memory.eveBytes),
          cell.memory.serverBytes === null ? "none" : megabytes(cell.memory.serverBytes),
        ]),
      },
    },
    {
      title: "Build and start-up",
      table: {
        head: ["App", "Build ms (once)", "eve start-up ms, over its cells"],
        rows: builds.map(({ wiring, ms }) => [
          wiring,
          ms,
          formatTiming(timingOf(cells.filter((c) => c.wiring === wiring).map((c) => c.startupMs))),
        ]),
      },
    },
  ];
}

/** At the smallest and the largest catalog. The plots show those between. */
function winners(cells: readonly Cell[]): (string | number)[][] {
  const sizes = cells.map(({ tools }) => tools);
  const tokens = (task: (typeof TASKS)[number]) => (cell: Cell) => {
    const count = cell.tasks[task].counts.inputTokens;
    return { median: count, min: count, max: count };
  };
  const measures = {
    "Tokens, first lookup": tokens("cold"),
    "Tokens, large result": tokens("large"),
    "Turn ms, second lookup": (cell: Cell) => cell.tasks.warm.turnMs,
  };
  return [...new Set([Math.min(...sizes), Math.max(...sizes)])].flatMap((tools) => {
    const byWiring = Object.groupBy(
      cells.filter((cell) => cell.tools === tools),
      ({ wiring }) => wiring,
    );
    const [direct] = byWiring.direct ?? [];
    return (["fixed", "selected"] as const).flatMap((wiring) =>
      Object.entries(measures).flatMap(([label, measure]) => {
        const ranked = (byWiring[wiring] ?? []).toSorted(
          (a, b) => measure(a).median - measure(b).median,
        );
        if (!ranked[0] || !direct) return [];
        const best = measure(ranked[0]);
        const tied = ranked.filter((cell) => measure(cell).min <= best.max);
        const show = (value: number) => formatValue(Math.round(value));
        const names = tied.map(({ surface }) => surface).join(", ");
        return [[tools, wiring, label, names, show(best.median), show(measure(direct).median)]];
      }),
    );
  });
}
