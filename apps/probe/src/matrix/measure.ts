import type { TaskFigures } from "../report/schema.ts";
import { type ModelInput, partsOf } from "../rig/model.ts";
import type { Exchange } from "../rig/tap.ts";
import { GUIDANCE_CLIENT } from "../rig/wirings.ts";
import { jsonBytes, sum, timingOf } from "../statistics.ts";
import type { LoneTurn } from "./play.ts";
import { inputCost } from "./prompt-cache.ts";
import { signedIn } from "./strategy.ts";

const DISCOVERY = ["server/discover", "initialize", "tools/list"];

export const isGuidance = ({ client }: Exchange): boolean => client === GUIDANCE_CLIENT;
export const isServiceCall = ({ hop, method }: Exchange): boolean =>
  hop !== "pool" && method === "tools/call";

/** Timings over every repeat of a task, and the counts of its usual one. */
export function measureTask(turns: readonly LoneTurn[]): TaskFigures {
  const { inputs = [], exchanges = [], previous } = usualTurn(turns) ?? {};
  const fromEve = exchanges.filter(({ hop }) => hop !== "service");
  const isSchema = ({ method, tool }: Exchange) =>
    method === "tools/list" || tool === "search_tools" || tool === "toolpool.suggest";
  const bytesOf = (some: Exchange[]) => sum(some.map(({ replyBytes }) => replyBytes));
  const byMethod = Object.groupBy(fromEve, (exchange) =>
    isGuidance(exchange) ? "guidance" : exchange.method,
  );
  return {
    turnMs: timingOf(turns.map(({ ms }) => ms)),
    discoveryMs: timingOf(turns.map((turn) => discoveryMs(turn.exchanges))),
    counts: {
      ...inputCost(inputs, previous),
      serviceCalls: exchanges.filter(isServiceCall).length,
      wireSchemaBytes: bytesOf(fromEve.filter(isSchema)),
      wireResultBytes: bytesOf(fromEve.filter((e) => e.method === "tools/call" && !isSchema(e))),
      ...bytesToModel(inputs),
    },
    mcpRequests: Object.fromEntries(
      Object.keys(byMethod)
        .toSorted()
        .map((method) => [method, byMethod[method]?.length ?? 0]),
    ),
  };
}

/** A stalled machine can make a client time out and ask again. The other repeats outvote that one. */
function usualTurn(turns: readonly LoneTurn[]): LoneTurn | undefined {
  const alike = Map.groupBy(turns, ({ exchanges }) =>
    exchanges
      .filter((exchange) => exchange.hop !== "service" || isServiceCall(exchange))
      .map(({ hop, method }) => `${hop} ${method}`)
      .toSorted()
      .join(),
  );
  return [...alike.values()].toSorted((a, b) => b.length - a.length)[0]?.[0];
}

/** The time in which eve had at least one discovery request open. */
function discoveryMs(exchanges: readonly Exchange[]): number {
  let [total, coveredUntil] = [0, 0];
  for (const { hop, method, startedAt, endedAt } of exchanges) {
    if (hop === "service" || !DISCOVERY.includes(method)) continue;
    total += Math.max(0, endedAt - Math.max(startedAt, coveredUntil));
    coveredUntil = Math.max(coveredUntil, endedAt);
  }
  return total;
}

/** Suggestions stand between the last reply and the user's message. */
function suggestedBytes({ prompt }: ModelInput): number {
  const sinceReply = prompt.slice(prompt.findLastIndex(({ role }) => role === "assistant") + 1);
  const texts = partsOf({ prompt: sinceReply, tools: [] }).map(({ text = "" }) => text);
  return sum(texts.filter((text) => signedIn(text).length > 0).map(jsonBytes));
}

/** What the turn added to the context, counted once. eve shows schemas as search results. */
function bytesToModel(inputs: readonly ModelInput[]): {
  modelSchemaBytes: number;
  modelResultBytes: number;
} {
  const [first, last] = [inputs[0], inputs.at(-1)];
  if (!first || !last) return { modelSchemaBytes: 0, modelResultBytes: 0 };
  const added = partsOf(last).slice(partsOf(first).length);
  const searches = added
    .filter(({ toolName, input }) =>
      [toolName, input?.name].some((name) => name?.match(/__search(_tools)?$/)),
    )
    .map(({ toolCallId }) => toolCallId);
  const { schemas = [], results = [] } = Object.groupBy(
    added.filter(({ output }) => output),
    ({ toolCallId }) => (searches.includes(toolCallId) ? "schemas" : "results"),
  );
  const bytesOf = (parts: typeof added) => sum(parts.map(({ output }) => jsonBytes(output?.value)));
  return {
    modelSchemaBytes: jsonBytes(last.tools) + suggestedBytes(first) + bytesOf(schemas),
    modelResultBytes: bytesOf(results),
  };
}
