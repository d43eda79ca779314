import { renderTable } from "@internal/probe";
import { ProbeError } from "../probe-error.ts";
import { timingOf } from "../statistics.ts";
import { renderBaseline } from "./baseline.ts";
import { compareSurfaces } from "./comparison.ts";
import { formatTiming } from "./figures.ts";
import { drawOverview } from "./plots.ts";
import { ratiosOf, ratioTable } from "./ratios.ts";
import type { Report } from "./schema.ts";
import { describeHardware } from "./sections.ts";

/** The catalog sizes that CI runs. */
const GUARDED = [40, 1000];
const FIGURES = /(?<=<!-- probe figures -->\n).*?(?=<!-- end of probe figures -->)/s;
const TIMINGS = /(?<=<!-- probe timings -->\n).*?(?=<!-- end of probe timings -->)/s;

/**
 * What the checkout keeps of a run, by path. `page` is the present docs/measurements.md. Counts are
 * the same on any machine, so `countsOnly` keeps the page's timings.
 */
export function recordedFiles(
  report: Report,
  page: string,
  countsOnly = false,
): Record<string, string> {
  const { matrix, checks, versions, hardware, seed, seconds } = report;
  if (!matrix || !GUARDED.every((size) => matrix.cells.some(({ tools }) => tools === size))) {
    throw new ProbeError(`This run lacks ${GUARDED.join(" or ")} tools. Run the whole matrix.`);
  }
  // Failing the old baseline is the usual reason to record a new one.
  const failed = checks.find(({ name, passed }) => !passed && name !== "baseline");
  if (failed) throw new ProbeError(`This run failed its ${failed.name} check. Fix that first.`);
  if (!FIGURES.test(page)) {
    throw new ProbeError("docs/measurements.md has lost its probe figures markers. Restore them.");
  }

  const { cells, builds } = matrix;
  const buildMs = formatTiming(timingOf(builds.map(({ ms }) => ms)));
  const startupMs = formatTiming(timingOf(cells.map((cell) => cell.startupMs)));
  const figures = `
eve ${versions.eve}, seed ${seed}.

${renderTable(ratioTable(ratiosOf(report)))}

${renderTable(compareSurfaces(cells, "counts"))}

`;
  const timings = `
Hardware: ${describeHardware(hardware)}. Node ${versions.node}, eve ${versions.eve}, seed ${seed}.
The ${cells.length} cells took ${seconds} s in all. \`eve build\` took ${buildMs} ms, and eve started in ${startupMs} ms.

${renderTable(compareSurfaces(cells, "timings"))}

`;
  const guarded = { ...matrix, cells: cells.filter(({ tools }) => GUARDED.includes(tools)) };
  return {
    "apps/probe/baseline.json": renderBaseline({ ...report, matrix: guarded }),
    "docs/surfaces.svg": drawOverview(cells),
    "docs/measurements.md": page
      .replace(FIGURES, () => figures)
      .replace(TIMINGS, (kept) => (countsOnly ? kept : timings)),
  };
}
