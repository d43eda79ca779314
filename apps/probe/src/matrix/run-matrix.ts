import { generateCatalog, MIN_TOOLS } from "@fixtures/services/catalog";
import type { Output } from "../output.ts";
import type { Progress } from "../progress.ts";
import type { Cell, Findings, Surface } from "../report/schema.ts";
import type { Rig } from "../rig/rig.ts";
import { timed } from "../statistics.ts";
import { checkCap, NATIVE_CAP } from "./check-cap.ts";
import { type CellPlan, cellId, runCell } from "./run-cell.ts";

export interface MatrixOptions {
  readonly counts: readonly number[];
  readonly surfaces: readonly Surface[];
  readonly seed: number;
  readonly repeats: number;
}

export async function runMatrix(
  rig: Rig,
  { counts, surfaces, seed, repeats }: MatrixOptions,
  output: Output,
  progress: Progress,
): Promise<Findings> {
  const everyCell = counts.flatMap((tools): CellPlan[] => [
    { tools, seed, repeats, surface: "direct", wiring: "direct" },
    ...surfaces.flatMap((surface) =>
      (["fixed", "selected"] as const).map((wiring) => ({ tools, seed, repeats, surface, wiring })),
    ),
  ]);
  const { plans = [], overCap = [] } = Object.groupBy(everyCell, ({ surface, tools }) =>
    surface.startsWith("native") && tools > NATIVE_CAP ? "overCap" : "plans",
  );
  const wirings = new Set(plans.map(({ wiring }) => wiring));
  progress.expect(wirings.size + plans.length + 1);

  const builds = [];
  for (const wiring of wirings) {
    progress.step(`Building the ${wiring} app`);
    const [ms] = await timed(() => rig.build(wiring, generateCatalog(MIN_TOOLS, seed)));
    builds.push({ wiring, ms: Math.round(ms) });
  }

  progress.step("Checking the native cap");
  const checks = [await checkCap(rig, seed)];
  const cells: Cell[] = [];
  for (const plan of plans) {
    progress.step(`Measuring ${cellId(plan)}`);
    const { cell, raw, ...result } = await runCell(rig, plan);
    cells.push(cell);
    checks.push(...result.checks);
    for (const [name, text] of Object.entries(raw)) {
      await output.write(`cells/${cell.id}/${name}`, text);
    }
  }
  return { checks, matrix: { builds, cells, overCap: overCap.map(cellId) } };
}
