import type { Section } from "@internal/probe";
import { ratiosByKind, ratioTable } from "./ratios.ts";
import type { LongTask } from "./schema.ts";
import { SET_UPS } from "./set-ups.ts";

export function longTaskSections(longTask: LongTask): Section[] {
  const whole = {
    title: "The long task",
    text: "Fifteen calls in five turns, on recorded GitHub replies, public data sets and two real MCP servers. Results are the tokens that the model read of them, each counted once.",
    table: {
      head: ["Set-up", "Cost", "Tokens", "Results", "Model calls"],
      rows: longTask.map(({ surface, counts }) => [
        SET_UPS[surface].name,
        counts.cachedCost,
        counts.inputTokens,
        counts.resultTokens,
        counts.modelCalls,
      ]),
    },
  };
  const table = ratioTable(ratiosByKind({ longTask }));
  return table.rows.length > 0 ? [whole, { title: "Its results, by kind", table }] : [whole];
}
