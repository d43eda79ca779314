import { setTimeout as sleep } from "node:timers/promises";
import type { ServiceCatalog } from "@fixtures/services/catalog";
import { z } from "zod";
import { signedIn } from "../matrix/strategy.ts";
import { ProbeError } from "../probe-error.ts";
import { connectClient } from "../rig/mcp-client.ts";
import type { Steps } from "../rig/model.ts";
import type { Rig } from "../rig/rig.ts";
import { POOL } from "../rig/wirings.ts";
import { ID_KEY, type LabelledQuery } from "./labelled-data.ts";
import { hasSignature, type Replies, type Reply, secondQuery } from "./lookup-cost.ts";
import { playIn } from "./search-eve.ts";

const LOAD_WAIT_MS = 120_000;

const poolReply = z.object({
  content: z.tuple([z.object({ text: z.string() })]),
  structuredContent: z.object({
    tools: z.array(z.object({ name: z.string() })).default([]),
    unavailable: z.array(z.string()).default([]),
  }),
});

/** What the real server shows for each query, and what `poolTools` puts in every model call. */
export async function searchPool(
  rig: Rig,
  services: ServiceCatalog[],
  queries: readonly LabelledQuery[],
  embeddingModelFile: string | undefined,
): Promise<{ fixed: number; replies: Replies[] }> {
  const listing = { surface: "native", maxNativeTools: Number.MAX_SAFE_INTEGER };
  await using server = await rig.startPools(
    services,
    { [POOL]: {}, listing },
    { embeddingModelFile },
  );
  await using meta = await connectClient(`${server.url}/agent/${POOL}`, rig.token);
  const ids = new Map<string, string>();
  const idOf = (name: string) => ids.get(name) ?? name;

  async function ask(tool: string, query: string): Promise<Reply> {
    const result = await meta.callTool({ name: tool, arguments: { query } }, { timeout: 300_000 });
    const { content, structuredContent } = poolReply.parse(result);
    const [{ text }] = content;
    const hits = structuredContent.tools.map(({ name }) => idOf(name));
    const { unavailable } = structuredContent;
    return { hits, signed: signedIn(text).map(idOf), text, unavailable };
  }
  // Hundreds of services may take longer to load than a request waits.
  const deadline = Date.now() + LOAD_WAIT_MS;
  while ((await ask("search_tools", "")).unavailable.length > 0 && Date.now() < deadline) {
    await sleep(500);
  }

  // Published names may be hashed, so a native listing says which tool each one is.
  await using native = await connectClient(`${server.url}/agent/listing`, rig.token);
  for (const { name, _meta } of (await native.listTools()).tools) {
    ids.set(name, String(_meta?.[ID_KEY]));
  }
  const names = new Map([...ids].map(([name, id]) => [id, name]));
  const replies = [];
  for (const query of queries) {
    const first = await ask("search_tools", query.query);
    const again = secondQuery(first, query, (id) => names.get(id) ?? id);
    const second = hasSignature(first, query) ? undefined : await ask("search_tools", again);
    const suggestion = await ask("toolpool.suggest", query.query);
    replies.push({ ranking: first.hits, first, second, suggestion });
  }
  if (server.output().includes("The embedding model failed")) {
    throw new ProbeError(`The model in ${embeddingModelFile} failed. Check its key and its id.`);
  }
  return { fixed: await playIn(rig, "tools", [answerAtOnce()]), replies };
}

function* answerAtOnce(): Steps<string> {
  yield* [];
  return "done";
}
