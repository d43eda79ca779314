import { formatValue, renderTable } from "@internal/probe";
import { ProbeError } from "../probe-error.ts";
import { renderBaseline } from "./baseline.ts";
import { endsOf } from "./figures.ts";
import { tokenTable } from "./matrix-sections.ts";
import { drawOverview } from "./plots.ts";
import { ratiosByKind, ratiosOf, ratioTable } from "./ratios.ts";
import type { Report } from "./schema.ts";

/** The catalog sizes that CI runs. */
const GUARDED = [40, 1000];
const FIGURES = /(?<=<!-- probe figures -->\n).*?(?=<!-- end of probe figures -->)/s;

/** What the checkout keeps of a run, by path. `page` is the present docs/measurements.md. */
export function recordedFiles(report: Report, page: string): Record<string, string> {
  const { matrix, longTask, checks, versions, seed } = report;
  if (!matrix || !GUARDED.every((size) => matrix.cells.some(({ tools }) => tools === size))) {
    throw new ProbeError(`This run lacks ${GUARDED.join(" or ")} tools. Run the whole matrix.`);
  }
  if (!longTask) throw new ProbeError("This run lacks the long task. Leave out --only.");
  // Failing the old baseline is the usual reason to record a new one.
  const failed = checks.find(({ name, passed }) => !passed && name !== "baseline");
  if (failed) throw new ProbeError(`This run failed its ${failed.name} check. Fix that first.`);
  if (!FIGURES.test(page)) {
    throw new ProbeError("docs/measurements.md has lost its probe figures markers. Restore them.");
  }

  const { cells } = matrix;
  const [size = 0, largest = []] = endsOf(cells).at(-1) ?? [];
  const figures = `
The default pool ÷ eve at its best, on eve ${versions.eve} with seed ${seed}:

${renderTable(ratioTable(ratiosOf(report)))}

The tokens of the long task's results, by kind:

${renderTable(ratioTable(ratiosByKind(report)))}

The input tokens of each set-up, with ${formatValue(size)} tools and no cache:

${renderTable(tokenTable(largest))}

`;
  const guarded = { ...matrix, cells: cells.filter(({ tools }) => GUARDED.includes(tools)) };
  return {
    "apps/probe/baseline.json": renderBaseline({ ...report, matrix: guarded }),
    "docs/surfaces.svg": drawOverview(cells),
    "docs/measurements.md": page.replace(FIGURES, () => figures),
  };
}
