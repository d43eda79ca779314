import type { Section } from "@internal/probe";
import { KINDS, type Kind, type LongTask } from "./schema.ts";

const KIND_TITLES: Record<Kind, string> = {
  api: "GitHub's JSON",
  rows: "Rows as JSON",
  prose: "Rows inside prose",
  text: "Plain text",
  large: "Over 24 kB",
};

export function longTaskSection(longTask: LongTask): Section {
  const row = (label: string, of: (run: LongTask[number]) => number) => [
    label,
    ...longTask.map(of),
  ];
  return {
    title: "The long task",
    text: "Fifteen calls in five turns, on recorded GitHub replies, public data sets and two real MCP servers. A result's tokens are counted once, as the model read them.",
    table: {
      head: ["Measure", ...longTask.map(({ surface }) => surface)],
      rows: [
        row("Cost, with a cache", ({ counts }) => counts.cachedCost),
        row("Tokens, with no cache", ({ counts }) => counts.inputTokens),
        row("Model calls", ({ counts }) => counts.modelCalls),
        row("Tokens of all results", ({ counts }) => counts.resultTokens),
        ...KINDS.map((kind) => row(KIND_TITLES[kind], (run) => run.resultTokens[kind])),
      ],
    },
  };
}
