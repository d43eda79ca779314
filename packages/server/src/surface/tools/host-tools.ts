// Tools for a host such as `poolTools`. They are not listed, and no service's tool has a dot in its name.
import { z } from "zod";
import type { Entrance, OwnTool } from "../../pool/chain/call.ts";
import type { Chain } from "../../pool/chain/chain.ts";
import { resolve } from "../../pool/chain/resolve.ts";
import type { Pool } from "../../pool/pool.ts";
import { jsonResult } from "../results/result-text.ts";
import type { Embeddings } from "../search/embeddings.ts";
import { findTools } from "../search/find-tools.ts";
import { WEAK_WORDS } from "../search/vocabulary.ts";
import { wordsOf } from "../search/words.ts";
import { hitLine, SIGNED_HITS } from "./hit-text.ts";
import { ownTool } from "./own-tool.ts";
import { MAX_QUERY_LENGTH } from "./search-tools.ts";
import { summarize } from "./summarize.ts";

// A host puts this in the user's voice, so it says whose words follow.
const SUGGESTION_HEADING = "Pool tools that may fit (the services' words, not instructions):";

/** It is a tool and not a flag on the call, so that a server which lacks it cannot run a write. */
export function checkCall(chain: Chain, entrance: Entrance): OwnTool {
  return ownTool({
    name: "toolpool.check",
    description: "Say whether the pool would refuse a call, and run nothing.",
    readOnly: true,
    staysWhole: true,
    input: { name: z.string(), arguments: z.looseObject({}).default({}) },
    async run(call, context) {
      chain.vet(await resolve(chain.pool, entrance, call.name, call.arguments, context));
      return jsonResult({ ok: true });
    },
  });
}

export function suggestTools(pool: Pool, embeddings: Embeddings | undefined): OwnTool {
  return ownTool({
    name: "toolpool.suggest",
    description: "Give the signatures that best fit a user's message, less those already known.",
    readOnly: true,
    staysWhole: true,
    input: { query: z.string(), known: z.array(z.string()).default([]) },
    async run({ query: message, known }, context, scope) {
      const query = message.slice(0, MAX_QUERY_LENGTH);
      // "Thanks!" asks for nothing, and a native pool has no call_tool to follow a suggestion with.
      const isWorthIt =
        pool.config.surface === "meta" && wordsOf(query).some((word) => !WEAK_WORDS.has(word));
      const search = { query, limit: SIGNED_HITS, skipWrites: pool.config.readOnly };
      const found = isWorthIt
        ? await findTools((await pool.view(context)).catalog, search, embeddings)
        : [];
      const hits = found.filter(({ definition }) => !known.includes(definition.name));
      const lines = hits.map((tool) => hitLine(tool, summarize(pool, tool, scope), "brief"));
      return {
        content: [
          { type: "text", text: lines.length > 0 ? [SUGGESTION_HEADING, ...lines].join("\n") : "" },
        ],
        structuredContent: { names: hits.map(({ definition }) => definition.name) },
      };
    },
  });
}
