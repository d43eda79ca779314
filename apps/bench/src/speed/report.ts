import { atMost, spread, spreadOf, type Target, table, targetTable } from "../tables.ts";
import type { Scale } from "./footprint.ts";
import type { ProgramFigures } from "./programs.ts";
import type { RouteFigures } from "./routes.ts";
import { CALLERS, median } from "./timing.ts";

export interface Figures {
  readonly routes: readonly RouteFigures[];
  readonly pool: RouteFigures;
  readonly gateways: readonly RouteFigures[];
  readonly memoryCalls: number;
  readonly memory: readonly number[];
  readonly scales: readonly [Scale, Scale];
}

// The collector moves the resident set by about this much without any leak.
const FLAT_WITHIN = 1.05;

export function report(figures: Figures): string {
  const { routes, memory, memoryCalls, scales } = figures;
  return [
    table(
      [
        "Route",
        "p50 ms",
        "÷ direct",
        `Calls/s, ${CALLERS} callers`,
        "÷ direct",
        "Listing ms",
        "÷ direct",
      ],
      routes.map(({ name, callMs, callsPerSecond, listMs, ratios }) => [
        name,
        callMs.toFixed(2),
        spread(ratios.callMs),
        callsPerSecond.toFixed(0),
        spread(ratios.callsPerSecond),
        listMs.toFixed(1),
        spread(ratios.listMs),
      ]),
    ),
    table(
      ["Route", "CPU ms for a call", `With ${CALLERS} callers`],
      routes
        .filter(({ cpuMs }) => !Number.isNaN(cpuMs))
        .map(({ name, cpuMs, loadedCpuMs }) => [name, cpuMs.toFixed(3), loadedCpuMs.toFixed(3)]),
    ),
    ...figures.gateways.map((gateway) => {
      const { cpu, loadedCpu, added } = against(gateway, figures);
      return table(
        [`The pool ÷ ${gateway.name}`, "CPU for a call", `With ${CALLERS} callers`, "Time added"],
        [["Median (lowest–highest)", ...[cpu, loadedCpu, added].map(spreadOf)]],
      );
    }),
    `Resident MB after each tenth of ${memoryCalls} calls: ${memory.map(Math.round).join(", ")}`,
    table(
      ["Tools", "Start-up ms", "Resident MB", "Search p50 ms"],
      scales.map((s) => [
        String(s.tools),
        s.startMs.toFixed(0),
        s.megabytes.toFixed(0),
        s.searchMs.toFixed(2),
      ]),
    ),
    targetTable(targets(figures)),
  ].join("\n\n");
}

export function reportPrograms(programs: ProgramFigures): string {
  return [programTable(programs), targetTable([programTarget(programs)])].join("\n\n");
}

function programTable({ callMs, programMs, ratio, coldMs }: ProgramFigures): string {
  return table(
    ["CPU ms: a call", "A warm program", "÷ a call", "The first program"],
    [[callMs.toFixed(2), programMs.toFixed(2), spread(ratio), coldMs.toFixed(0)]],
  );
}

function programTarget({ ratio }: ProgramFigures): Target {
  return atMost("CPU of a warm program ÷ a call's", ratio[0], 10);
}

/** The pool's figures ÷ a gateway's, in each round. The time added is that above a direct call's. */
function against(
  gateway: RouteFigures,
  { pool, routes: [direct] }: Figures,
): Record<"cpu" | "loadedCpu" | "added", number[]> {
  const ratios = (key: "cpuMs" | "loadedCpuMs" | "callMs", baseline?: RouteFigures) =>
    pool.rounds.map((own, n) => {
      const base = baseline?.rounds[n]?.[key] ?? 0;
      return (own[key] - base) / ((gateway.rounds[n]?.[key] ?? Number.NaN) - base);
    });
  return {
    cpu: ratios("cpuMs"),
    loadedCpu: ratios("loadedCpuMs"),
    added: ratios("callMs", direct),
  };
}

function gatewayTargets(gateway: RouteFigures, figures: Figures): Target[] {
  const { name, cpuMs } = gateway;
  const { cpu, added } = against(gateway, figures);
  return [
    ...(cpuMs > 0 ? [atMost(`CPU for a call ÷ ${name}'s`, median(cpu), 0.5)] : []),
    atMost(`Time added to a call ÷ that added by ${name}`, median(added), 0.6),
  ];
}

function targets(figures: Figures): Target[] {
  const {
    pool,
    gateways,
    memory,
    scales: [small, large],
  } = figures;
  const [call, rate] = [pool.ratios.callMs[0], pool.ratios.callsPerSecond[0]];
  const [early, late] = [memory.slice(0, memory.length / 2), memory.slice(memory.length / 2)];
  return [
    atMost("p50 of a call ÷ direct", call, 2.5),
    ...gateways.flatMap((gateway) => gatewayTargets(gateway, figures)),
    ["Throughput ÷ direct", rate, "≥ 0.6"],
    atMost("Service requests for a warm call", pool.callRequests, 1),
    atMost("A warm listing ÷ the service's own", pool.ratios.listMs[0], 1),
    atMost("Service requests for a warm listing", pool.listRequests, 0),
    atMost("Highest resident MB", Math.max(...memory), 200),
    atMost("Highest MB, second half ÷ first", Math.max(...late) / Math.max(...early), FLAT_WITHIN),
    atMost("Start-up at ten times the catalog", large.startMs / small.startMs, 10),
    atMost("Memory at ten times the catalog", large.megabytes / small.megabytes, 10),
    atMost("Search at ten times the catalog", large.searchMs / small.searchMs, 10),
  ];
}
