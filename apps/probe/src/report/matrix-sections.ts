import { type Section } from "@internal/probe";
import { appOf } from "../rig/wirings.ts";
import { timingOf } from "../statistics.ts";
import { compareSurfaces } from "./comparison.ts";
import { formatTiming, megabytes } from "./figures.ts";
import { type Cell, type Matrix, TASKS } from "./schema.ts";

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
      text: `Direct is eve connected straight to the services, with no pool. A selected pool is chosen at run time, so eve lists it again for each model call. Tokens are an estimate of a turn's input. Timings whose spreads overlap are a tie. ${overCap.length > 0 ? skipped : ""}`,
      table: compareSurfaces(cells),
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
      title: "Build and start-up",
      table: {
        head: ["App", "Build ms (once)", "eve start-up ms, over its cells"],
        rows: builds.map(({ wiring, ms }) => [
          wiring,
          ms,
          formatTiming(timingOf(cells.filter((c) => appOf(c) === wiring).map((c) => c.startupMs))),
        ]),
      },
    },
  ];
}
