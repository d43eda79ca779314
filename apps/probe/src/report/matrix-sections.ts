import { formatValue, type Section, type Table } from "@internal/probe";
import { endsOf, formatTiming, megabytes } from "./figures.ts";
import { type Cell, isDirect, type Matrix, TASKS } from "./schema.ts";
import { SET_UPS } from "./set-ups.ts";

export const TASK_TITLES = {
  cold: "First lookup",
  warm: "Second lookup",
  large: "Adding up a large result",
};

/** The input tokens of each task, on each set-up, for the cells of one size. */
export function tokenTable(cells: readonly Cell[]): Table {
  return {
    head: ["Set-up", "First lookup", "Second lookup", "Adding up", "Reading whole"],
    rows: cells.map(({ surface, tasks, readAll }) => [
      SET_UPS[surface].name,
      ...TASKS.map((task) => tasks[task].counts.inputTokens),
      readAll?.counts.inputTokens ?? "–",
    ]),
  };
}

export function matrixSections({ cells, overCap }: Matrix): Section[] {
  const skipped = ` Not run, because a native pool refuses that many tools: ${overCap.join(", ")}.`;
  return endsOf(cells).map(([size, here], n, all) => ({
    title: `Tokens with ${formatValue(size)} tools`,
    text: `Two lookups and a sum over 800 records are three turns of one session. Reading those records whole has a session of its own.${n === all.length - 1 && overCap.length > 0 ? skipped : ""}`,
    table: tokenTable(here),
  }));
}

/** Every figure of every cell, folded away. */
export function cellSections({ cells, builds }: Matrix): Section[] {
  const place = ({ tools, surface, wiring }: Cell) => [
    SET_UPS[surface].name,
    tools,
    isDirect(surface) ? "none" : wiring,
  ];
  const head = ["Set-up", "Tools", "Pool"];
  return [
    {
      title: "Every figure",
      text: "A fixed pool is named in the agent's code. A selected one is chosen at run time, so eve lists it again for each model call. Wire is what eve received, and model is what the turn added to the context.",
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
          "Cost, with a cache",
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
            counts.cachedCost ?? "–",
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
          cell.memory.serverBytes === null ? "–" : megabytes(cell.memory.serverBytes),
        ]),
      },
    },
    {
      title: "Builds",
      folded: true,
      table: { head: ["App", "eve build ms"], rows: builds.map(({ wiring, ms }) => [wiring, ms]) },
    },
  ];
}
