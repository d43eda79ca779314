import { residentBytes } from "@fixtures/harness";
import type { Cell, Check, Surface } from "../report/schema.ts";
import { connectClient } from "../rig/mcp-client.ts";
import type { Rig } from "../rig/rig.ts";
import { appOf, POOL, poolOf, type Wiring } from "../rig/wirings.ts";
import { timed } from "../statistics.ts";
import { check, checkListing, checkTurns } from "./checks.ts";
import { measureTask } from "./measure.ts";
import { loneTurns, play } from "./play.ts";
import { rawFiles } from "./raw-files.ts";

export interface CellPlan {
  readonly tools: number;
  readonly surface: Surface;
  readonly wiring: Wiring;
  readonly seed: number;
  readonly repeats: number;
  readonly hits: number;
}

export interface CellResult {
  readonly cell: Cell;
  readonly checks: Check[];
  /** By file name. */
  readonly raw: Record<string, string>;
}

export function cellId({ tools, surface, wiring }: CellPlan): string {
  return wiring === "direct" ? `${surface}-${tools}` : `${surface}-${wiring}-${tools}`;
}

/** Starts the pool server and eve afresh, plays the tasks, and stops them. */
export async function runCell(rig: Rig, plan: CellPlan): Promise<CellResult> {
  const { tools, surface, wiring, seed } = plan;
  const id = cellId(plan);
  const services = await rig.serveCatalog(tools, seed);
  await using running = new AsyncDisposableStack();
  const pools =
    wiring === "direct" ? undefined : running.use(await rig.startPools(services, poolOf(surface)));
  // It waits for the catalogs, so that loading them is not counted as eve's start-up.
  const listed = pools && (await listNames(`${pools.url}/agent/${POOL}`, rig.token));
  const [startupMs, eve] = await timed(() => rig.startEve(appOf(plan)));
  running.use(eve);

  const played = await play(rig, eve.client, plan);
  const memory = { eveBytes: residentBytes(eve), serverBytes: pools ? residentBytes(pools) : null };

  const lone = loneTurns(played);
  const raw = rawFiles(
    played.sessions,
    [...lone, played.concurrent].flatMap((t) => t.exchanges),
  );
  const leaks = Object.entries({ ...raw, "the logs": eve.output() + pools?.output() })
    .filter(([, text]) => rig.secrets.some((secret) => text.includes(secret)))
    .map(([name]) => `The agent's token is in ${name}.`);

  const checks = [...checkTurns(id, surface, played), check("secrecy", id, leaks)];
  if (listed && surface.startsWith("native"))
    checks.push(checkListing(id, surface, services, listed));
  const cell = {
    id,
    tools,
    surface,
    wiring,
    startupMs: Math.round(startupMs),
    firstTurnMs: Math.round(played.first.ms),
    memory,
    tasks: {
      cold: measureTask(played.cold),
      warm: measureTask(played.warm),
      large: measureTask(played.large),
    },
    ...(played.readAll.length > 0 && { readAll: measureTask(played.readAll) }),
  };
  return { cell, checks, raw };
}

async function listNames(url: string, token: string): Promise<string[]> {
  await using client = await connectClient(url, token);
  return (await client.listTools()).tools.map(({ name }) => name);
}
