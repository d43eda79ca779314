import { ask, cpuMs, startPool } from "../processes.ts";
import type { Plan } from "./routes.ts";
import { median } from "./timing.ts";

/** The pool server's CPU time for each request, in ms. */
export interface ProgramFigures {
  readonly callMs: number;
  readonly programMs: number;
  /** The server's first program, which starts a thread. */
  readonly coldMs: number;
  /** A warm program against a call in the same round: the median, lowest and highest. */
  readonly ratio: [number, number, number];
}

const CALLS_FOR_EACH_PROGRAM = 4;

/** Plain calls and programs that make the same call take turns on one server, after a warm-up. */
export async function measurePrograms(plan: Plan): Promise<ProgramFigures> {
  await using pool = await startPool({ crm: { url: plan.serviceUrl } }, "native", {
    code: "read",
    reportsCpu: true,
  });
  const name = `crm__${plan.tool}`;
  const expectId = async (id: string, params: object) => {
    const result = await ask(pool.url, "tools/call", params);
    const text = result.structuredContent?.result ?? result.content?.[0]?.text;
    if (text !== id) throw new Error(`The pool gave a wrong result: ${JSON.stringify(result)}`);
  };
  const call = (id: string) => expectId(id, { name, arguments: { id } });
  const program = (id: string) => {
    const code = `const found = await tools["${name}"]({ id: "${id}" });\nreturn found;`;
    return expectId(id, { name: "execute_code", arguments: { code } });
  };
  const cpuForEach = async (count: number, work: typeof call) => {
    const before = await cpuMs(pool);
    for (let n = 0; n < count; n += 1) await work(`id-${n}`);
    return ((await cpuMs(pool)) - before) / count;
  };
  const round = async () => ({
    callMs: await cpuForEach(plan.calls, call),
    programMs: await cpuForEach(Math.ceil(plan.calls / CALLS_FOR_EACH_PROGRAM), program),
  });

  await cpuForEach(plan.calls, call);
  const coldMs = await cpuForEach(1, program);
  await round();
  const rounds = [];
  while (rounds.length < plan.rounds) rounds.push(await round());
  const ratios = rounds.map(({ callMs, programMs }) => programMs / callMs);
  return {
    callMs: median(rounds.map(({ callMs }) => callMs)),
    programMs: median(rounds.map(({ programMs }) => programMs)),
    coldMs,
    ratio: [median(ratios), Math.min(...ratios), Math.max(...ratios)],
  };
}
