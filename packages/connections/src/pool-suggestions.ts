import { isObject } from "@internal/helpers";
import { textOf } from "@internal/mcp";
import { DiscoveryError } from "@toolpool/discovery";
import { type DynamicContext, defineDynamic, defineInstructions } from "eve/instructions";
import { LRUCache } from "lru-cache";
import { callbackContext } from "./callbacks.ts";
import { warningForHistory } from "./calls/partial-lists.ts";
import { callTool } from "./mcp/call-tool.ts";
import { featuresIn, knownFeatures } from "./mcp/features.ts";
import { createPoolClient, type PoolRoute } from "./mcp/pool-client.ts";
import type { PoolInstructions } from "./pool-instructions.ts";
import { checkOptions, type PoolSuggestionsOptions } from "./pool-options.ts";
import { resolveTarget } from "./target.ts";
import { pinnedNames } from "./tools/steady-tools.ts";
import { resolveWhen } from "./when.ts";

// The first model call waits for the search, so a slow one costs more than it saves.
const DEFAULT_TIMEOUT_MS = 3000;
const MAX_QUERY_LENGTH = 2000;
const MAX_KNOWN = 100;
const KNOWN_FOR_MS = 10 * 60_000;
const RETRY_AFTER_MS = 30_000;
const SIGNATURE = /(?<![\w-])[\w-]+__[\w-]+(?=\()/g;

/**
 * Searches the pool for the user's message, and shows the model the best signatures before its
 * first call, for `agent/instructions/<name>.ts`. A hit saves the model a search of its own.
 *
 * A signature that is still in the history is not repeated. A search that fails or times out adds
 * nothing, and is reported to `onError`. After a timeout, turns go without suggestions for 30
 * seconds.
 *
 * @example
 * export default poolSuggestions({ pool: "assistant" });
 */
export function poolSuggestions(options: PoolSuggestionsOptions = {}): PoolInstructions {
  checkOptions(options, "poolSuggestions");
  return createPoolSuggestions(options);
}

/** `poolSuggestions`, with a `fetch` that may lead to a pool in this process. */
export function createPoolSuggestions(
  options: PoolSuggestionsOptions,
  fetch?: typeof globalThis.fetch,
): PoolInstructions {
  const isWanted = resolveWhen(options);
  const target = resolveTarget(options);
  const timeoutMs = options.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const client = createPoolClient({ ...options, timeoutMs }, fetch);
  const suggests = new LRUCache<string, boolean | "unlisted">({ max: 1000, ttl: KNOWN_FOR_MS });

  /** The user's words go only to an endpoint that has offered to search them. */
  async function canSuggest(route: PoolRoute): Promise<boolean> {
    const known = suggests.get(route.url.href);
    // Its listing was slow, as when a pinned tool's service starts. `poolTools` may have had it since.
    if (known === "unlisted") return knownFeatures(route.url)?.includes("suggest") ?? false;
    if (known !== undefined) return known;
    const page = await client.mcp(route, { method: "tools/list", params: {} });
    const isOffered = featuresIn(page).includes("suggest");
    suggests.set(route.url.href, isOffered);
    return isOffered;
  }

  async function suggest(route: PoolRoute, query: string, known: string[]): Promise<string | null> {
    try {
      if (!(await canSuggest(route))) return null;
      const call = { name: "toolpool.suggest", arguments: { query, known } };
      const result = await callTool(client.mcp, route, call);
      const names = isObject(result.structuredContent) && result.structuredContent.names;
      return (Array.isArray(names) && textOf(result)) || null;
    } catch (error) {
      if (!DiscoveryError.is(error)) throw error;
      client.report("get suggestions", error, route);
      // Later turns need not wait for an endpoint that hangs.
      if (error.code === "timeout") {
        const { href } = route.url;
        suggests.set(href, suggests.has(href) ? false : "unlisted", { ttl: RETRY_AFTER_MS });
      }
      return null;
    }
  }

  return defineDynamic(async (ctx) => {
    if (!(await isWanted(ctx))) return null;
    const warning = warningForHistory(ctx.turn?.id);
    if (warning) return defineInstructions({ content: warning, role: "user" });
    const query = messageOf(ctx);
    if (query === "") return null;
    const endpoint = typeof target === "string" ? target : (await target(ctx)).endpoint;
    const route = client.route(callbackContext(ctx), endpoint);
    if (route.lacksPerson) return null;
    const content = await ctx.memo(
      ["toolpool.suggestions", ctx.turn?.id ?? null, endpoint, route.scope],
      async ({ abortSignal: signal }) =>
        suggest({ ...route, signal }, query, [...(await suggested(ctx)), ...pinnedNames(route)]),
    );
    // As the user's, it joins the history once, and the cached prompt before it stays valid.
    return content === null ? null : defineInstructions({ content, role: "user" });
  });
}

function messageOf({ turn }: DynamicContext): string {
  const texts = turn?.input.flatMap((part) => (part.kind === "text" ? [part.text] : [])) ?? [];
  return texts.join("\n").trim().slice(0, MAX_QUERY_LENGTH).toWellFormed();
}

/** Read from the history, so that a signature which compaction has removed is suggested again. */
async function suggested(ctx: DynamicContext): Promise<string[]> {
  const names = (await ctx.messages()).flatMap((message) => {
    const isInstruction = "kind" in message && message.kind === "context.instruction";
    const { content } = message;
    return (isInstruction && typeof content === "string" && content.match(SIGNATURE)) || [];
  });
  return [...new Set(names)].slice(-MAX_KNOWN);
}
