import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens, readInventory } from "@internal/probe";
import { check, wrongAnswers } from "../matrix/checks.ts";
import { cacheBreaks, inputCost } from "../matrix/prompt-cache.ts";
import { rawFiles } from "../matrix/raw-files.ts";
import { readOff } from "../matrix/reading.ts";
import type { MatrixOptions } from "../matrix/run-matrix.ts";
import { Session, type Task } from "../matrix/session.ts";
import type { Strategy } from "../matrix/strategy.ts";
import type { Output } from "../output.ts";
import { ProbeError } from "../probe-error.ts";
import type { Progress } from "../progress.ts";
import { type Check, type Findings, isDirect, type Kind, type LongTask } from "../report/schema.ts";
import { connectClient } from "../rig/mcp-client.ts";
import type { Steps } from "../rig/model.ts";
import type { Rig } from "../rig/rig.ts";
import { type App, POOL, poolOf } from "../rig/wirings.ts";
import { sum } from "../statistics.ts";
import { type ScriptTurn, writeScript } from "./script.ts";
import { type LongTaskServices, startLongTaskServices } from "./services.ts";

type SetUp = Exclude<App, "fixed" | "selected">;

// The pool waits this long for a service that is starting, and then goes on without it.
const CATALOG_WAIT_MS = 2000;
const READY_LIMIT_MS = 60_000;

/** Plays one long conversation on each of eve's own set-ups, and on the default pool. */
export async function runLongTask(
  rig: Rig,
  { surfaces, hits }: Pick<MatrixOptions, "surfaces" | "hits">,
  output: Output,
  progress: Progress,
): Promise<Findings> {
  await using running = new AsyncDisposableStack();
  const script = writeScript();
  const calls = script.flatMap((turn) => turn.calls);
  const services = await startLongTaskServices(running, rig, calls);
  const setUps = (["direct", ...surfaces] as const).filter(
    (surface): surface is SetUp => isDirect(surface) || surface === "tools",
  );
  progress.expect(setUps.length);

  const [checks, longTask]: [Check[], LongTask] = [[], []];
  for (const surface of setUps) {
    const id = `${surface}-long`;
    progress.step(`Measuring ${id}`);
    await rig.build(surface, services.catalogs);
    await using cell = new AsyncDisposableStack();
    const { client } = cell.use(await rig.startEve(surface));
    const open = () => Session.open(rig.model, client, surface, hits);
    const early = isDirect(surface) ? [] : [await startPool(cell, rig, services, script, open)];

    rig.tap.take();
    const session = await open();
    const resultTokens = noTokens();
    for (const turn of script) await session.ask(taskOf(session.strategy, turn, resultTokens));
    const cost = inputCost(session.turns.flatMap(({ inputs }) => inputs));
    const counts = { ...cost, resultTokens: sum(Object.values(resultTokens)) };
    longTask.push({ surface, counts, resultTokens });

    const sessions = [session, ...early];
    checks.push(check("answers", id, wrongAnswers(sessions.flatMap(({ turns }) => turns))));
    if (!isDirect(surface)) checks.push(check("cache", id, cacheBreaks(session.turns)));
    for (const { turns } of early)
      checks.push(check("cache", `${surface}-starting`, cacheBreaks(turns)));
    for (const [name, text] of Object.entries(rawFiles(sessions, rig.tap.take()))) {
      await output.write(`cells/${id}/${name}`, text);
    }
  }
  return { checks, longTask };
}

/** Starts the pool with one service late, and plays a turn before that is ready and a turn after. */
async function startPool(
  running: AsyncDisposableStack,
  rig: Rig,
  services: LongTaskServices,
  script: readonly ScriptTurn[],
  open: () => Promise<Session>,
): Promise<Session> {
  const { catalogs } = services;
  const hold = running.use(services.holdLast());
  const options = { catalogWaitMs: CATALOG_WAIT_MS };
  const { url } = running.use(await rig.startPools(catalogs, poolOf("tools"), options));
  const session = await open();
  async function playOnceReady(count: number, turns: readonly ScriptTurn[]): Promise<void> {
    await waitForServices(`${url}/agent/${POOL}`, rig.token, count);
    for (const turn of turns) await session.ask(taskOf(session.strategy, turn, noTokens()));
  }
  await playOnceReady(catalogs.length - 1, script.slice(0, 1));
  hold[Symbol.dispose]();
  await playOnceReady(catalogs.length, script.slice(-1));
  return session;
}

async function waitForServices(url: string, token: string, count: number): Promise<void> {
  await using client = await connectClient(url, token);
  for (const deadline = Date.now() + READY_LIMIT_MS; Date.now() < deadline; await sleep(100)) {
    const { services } = await readInventory(client, { tools: [] }, { recheck: false });
    if (services.filter(({ state }) => state === "ready").length >= count) return;
  }
  throw new ProbeError("The long task's services did not start. The machine may be overloaded.");
}

function noTokens(): Record<Kind, number> {
  return { api: 0, rows: 0, prose: 0, text: 0, large: 0 };
}

/** The model makes one call in each step. What it reads for each is added to `tokens`. */
function taskOf(
  strategy: Strategy,
  { message, calls }: ScriptTurn,
  tokens: Record<Kind, number>,
): Task {
  function* steps(): Steps<string> {
    yield* strategy.find(calls.map(({ tool }) => tool));
    const answers = [];
    for (const { kind, tool, input, wanted } of calls) {
      answers.push(
        Array.isArray(wanted)
          ? readOff((yield* strategy.call(tool, [input])).join(), wanted)
          : yield* strategy.answer(tool, input, wanted),
      );
      tokens[kind] += sum(strategy.results.splice(0).map(estimateTokens));
    }
    return answers.join(", ");
  }
  const known = calls.flatMap(({ wanted }) => (Array.isArray(wanted) ? wanted : wanted.answer));
  return { message, truth: known.join(", "), steps: steps() };
}
