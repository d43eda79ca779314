import { Conversation } from "@fixtures/harness";
import { z } from "zod";
import { ProbeError } from "../probe-error.ts";
import type { Steps } from "../rig/model.ts";
import type { Rig } from "../rig/rig.ts";
import type { App } from "../rig/wirings.ts";
import type { LabelledQuery } from "./labelled-data.ts";
import {
  fixedTokens,
  hasSignature,
  RANKED,
  type Replies,
  type Reply,
  secondQuery,
} from "./lookup-cost.ts";

const SEARCHES_PER_STEP = 20;
// So that no session outgrows the model's context.
const QUERIES_PER_SESSION = 100;
const LOAD_ATTEMPTS = 20;
// It has no word that a pool would suggest a tool for.
const MESSAGE = "Do it.";

const eveReply = z.object({
  results: z.array(z.object({ tool: z.string() })),
  unavailable: z.array(z.object({ connection: z.string() })).default([]),
});

/** Plays each script as a session of real eve, and gives the fixed tokens of a model call there. */
export async function playIn(rig: Rig, app: App, scripts: Steps<string>[]): Promise<number> {
  await using eve = await rig.startEve(app);
  let fixed = 0;
  for (const steps of scripts) {
    const inputs = rig.model.expect(MESSAGE, steps);
    const { reply, error } = await (await Conversation.start(eve.client)).say(MESSAGE);
    if (reply !== "done" || !inputs[0]) {
      throw new ProbeError(`eve did not finish the searches: ${error ?? reply}`);
    }
    fixed = fixedTokens(inputs[0], MESSAGE);
  }
  return fixed;
}

/** What `eve__search` shows for each query when asked for `hits`, with a connection for each service. */
export async function searchEve(
  rig: Rig,
  queries: readonly LabelledQuery[],
  hits: number,
): Promise<{ fixed: number; replies: Replies[] }> {
  const replies: Replies[] = [];
  function* session(share: LabelledQuery[]): Steps<string> {
    yield* load();
    for (const batch of inBatches(share, SEARCHES_PER_STEP)) {
      const asked = batch.map(({ query }) => query);
      const rankings = yield* searchAll(asked, RANKED);
      const firsts = yield* searchAll(asked, hits);
      const again = batch.map((query, n) => {
        const first = firsts[n];
        return first && !hasSignature(first, query) ? secondQuery(first, query, String) : undefined;
      });
      const seconds = yield* searchAll(
        again.filter((query) => query !== undefined),
        hits,
      );
      for (const [n, first] of firsts.entries()) {
        const second = again[n] === undefined ? undefined : seconds.shift();
        replies.push({ ranking: rankings[n]?.hits ?? [], first, second });
      }
    }
    return "done";
  }
  const fixed = await playIn(rig, "direct", inBatches(queries, QUERIES_PER_SESSION).map(session));
  return { fixed, replies };
}

/** eve gives each listing ten seconds, and keeps those that arrived. */
function* load(): Steps<void> {
  for (let attempt = 0; attempt < LOAD_ATTEMPTS; attempt += 1) {
    if ((yield* search(["load"], 1))[0]?.unavailable.length === 0) return;
  }
}

/** On a busy machine a listing can be late, so a step that missed a service is taken once more. */
function* searchAll(queries: string[], limit: number): Steps<Reply[]> {
  const replies = yield* search(queries, limit);
  if (replies.every(({ unavailable }) => unavailable.length === 0)) return replies;
  yield* load();
  return yield* search(queries, limit);
}

function* search(queries: string[], limit: number): Steps<Reply[]> {
  if (queries.length === 0) return [];
  const outputs = yield queries.map((query) => ({ name: "eve__search", input: { query, limit } }));
  return outputs.map((output) => {
    // eve refuses some queries, such as one with no word that it knows, and that is a miss.
    if (output instanceof Error) return { hits: [], signed: [], text: "", unavailable: [] };
    const { results, unavailable } = eveReply.parse(output);
    const hits = results.map(({ tool }) => tool);
    const text = JSON.stringify(output);
    return { hits, signed: hits, text, unavailable: unavailable.map((u) => u.connection) };
  });
}

function inBatches<T>(items: readonly T[], size: number): T[][] {
  return [...Map.groupBy(items, (_, index) => Math.floor(index / size)).values()];
}
