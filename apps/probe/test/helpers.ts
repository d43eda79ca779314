import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type Environment, runNode, tempDir } from "@fixtures/harness";
import { onTestFinished } from "vitest";
import { provenance } from "../src/report/provenance.ts";
import { type Cell, type Report, reportSchema, type Surface } from "../src/report/schema.ts";

/** Markup of every kind that either report could be tricked into. */
export const MARKUP = [
  "<script>document.title = 'ran'</script>",
  '</td></table></details><img src="x" onerror="document.title = \'ran\'">',
  "[link](https://example.com) ![image](x.png) https://example.com www.example.com",
  "**bold** _slanted_ `code` ~~struck~~ $x$ a|b \\| &amp; <!-- hidden -->",
  "one\n\n# Heading\n| a | b |",
];

export async function folder() {
  const dir = await tempDir();
  onTestFinished(() => dir.remove());
  return dir.path;
}

export function runProbe(args: string[], env: Environment = {}) {
  return runNode([join(import.meta.dirname, "../src/main.ts"), ...args], {
    env: { TOOLPOOL_TOKEN: undefined, ...env },
  });
}

export async function readReport(dir: string) {
  return reportSchema.parse(JSON.parse(await readFile(join(dir, "report.json"), "utf8")));
}

const timing = (median: number) => ({ median, min: median - 10, max: median + 10, samples: 3 });

export function cellOf(surface: Surface, wiring: Cell["wiring"], tools: number): Cell {
  const task = () => ({
    turnMs: timing(300 + tools),
    discoveryMs: timing(20),
    counts: {
      inputTokens: 5000 + tools,
      modelCalls: 3,
      serviceCalls: 1,
      wireSchemaBytes: 700 * tools,
      wireResultBytes: 300,
      modelSchemaBytes: 9000,
      modelResultBytes: 70,
    },
    mcpRequests: { "tools/call": 1, "tools/list": 1 },
  });
  return {
    id: `${surface}-${wiring}-${tools}`,
    tools,
    surface,
    wiring,
    startupMs: 900,
    firstTurnMs: 1200,
    memory: { eveBytes: 3e8, serverBytes: surface === "direct" ? null : 1e8 },
    tasks: { cold: task(), warm: task(), large: task() },
  };
}

export function longRunOf(surface: Surface, tokens: number) {
  return {
    surface,
    counts: { inputTokens: tokens, cachedCost: tokens, modelCalls: 20, resultTokens: tokens },
    resultTokens: { api: tokens, rows: 0, prose: 0, text: 0, large: 0 },
  };
}

export function reportOf(findings: Partial<Report>): Report {
  return { ...provenance(1, 3), checks: [], ...findings };
}

export function matrixOf(...cells: Cell[]) {
  return { builds: [{ wiring: "fixed" as const, ms: 8000 }], cells, overCap: [] };
}

/** Each place where a report shows words that a service or a user's file chose. */
export function quoting(text: string): Partial<Report> {
  const recall = { at1: 0.5, at8: 1 };
  return {
    checks: [{ name: "answers", subject: "cell", passed: false, problems: [text] }],
    changes: [{ figure: text, before: 1, after: 2, verdict: "regression" }],
    search: {
      tools: 1,
      services: 1,
      groups: [{ source: text, queries: 1, pool: recall, eve: recall }],
    },
    endpoint: {
      url: "https://pools.example.com/agent/__main__",
      protocol: text,
      tools: 1,
      coldMs: timing(30),
      warmMs: timing(20),
      counts: {
        requests: 2,
        listingBytes: 100,
        listingTokens: 25,
        guidanceBytes: 0,
        guidanceTokens: 0,
      },
      largest: [{ name: text, description: text, bytes: 100 }],
    },
  };
}
export const QUOTES = 6;
