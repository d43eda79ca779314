import { generateCatalog, MIN_TOOLS } from "@fixtures/services/catalog";
import type { Output } from "../output.ts";
import type { Progress } from "../progress.ts";
import { type Cell, type Findings, SCRIPT_VERSION, type Surface } from "../report/schema.ts";
import type { Rig } from "../rig/rig.ts";
import { appOf, wiringsOf } from "../rig/wirings.ts";
import { timed } from "../statistics.ts";
import { checkCap, NATIVE_CAP } from "./check-cap.ts";
import { type CellPlan, cellId, runCell } from "./run-cell.ts";

export interface MatrixOptions {
  readonly counts: readonly number[];
  readonly surfaces: readonly Surface[];
  readonly seed: number;
  readonly repeats: number;
  readonly hits: number;
}

export async function runMatrix(
  rig: Rig,
  { counts, surfaces, seed, repeats, hits }: MatrixOptions,
  output: Output,
  progress: Progress,
): Promise<Findings> {
  const everyCell = counts.flatMap((tools): CellPlan[] =>
    (["direct", ...surfaces] as const).flatMap((surface) =>
      wiringsOf(surface).map((wiring) => ({ tools, seed, repeats, hits, surface, wiring })),
    ),
  );
  const { plans = [], overCap = [] } = Object.groupBy(everyCell, ({ surface, tools }) =>
    surface.startsWith("native") && tools > NATIVE_CAP ? "overCap" : "plans",
  );
  const apps = new Set(plans.map(appOf));
  progress.expect(apps.size + plans.length + 1);

  const builds = [];
  for (const app of apps) {
    progress.step(`Building the ${app} app`);
    const [ms] = await timed(() => rig.build(app, generateCatalog(MIN_TOOLS, seed)));
    builds.push({ wiring: app, ms: Math.round(ms) });
  }

  progress.step("Checking the native cap");
  const checks = [await checkCap(rig, seed)];
  const cells: Cell[] = [];
  // The cells of one size share their services. Direct goes last, so it never finds them cold.
  for (const plan of plans.toReversed()) {
    progress.step(`Measuring ${cellId(plan)}`);
    const { cell, raw, ...result } = await runCell(rig, plan);
    cells.unshift(cell);
    checks.splice(1, 0, ...result.checks);
    for (const [name, text] of Object.entries(raw)) {
      await output.write(`cells/${cell.id}/${name}`, text);
    }
  }
  return {
    checks,
    matrix: { script: SCRIPT_VERSION, builds, cells, overCap: overCap.map(cellId) },
  };
}
