import { untilAborted, withoutQuery } from "@internal/helpers";
import { DiscoveryError } from "@internal/mcp";
import { LRUCache } from "lru-cache";
import { fetchInstructions } from "./fetch-instructions.ts";
import {
  type FetchInstructionsOptions,
  type ResolvedOptions,
  requireInRange,
  resolveOptions,
} from "./options.ts";

export interface InstructionsCacheOptions {
  /** How long a success is kept. Default 10 minutes. */
  readonly ttlMs?: number;
  /** How long to wait after a failure before the next try. Default 30 seconds. */
  readonly retryAfterMs?: number;
  /** Past this many entries, the least recently used one goes. Default 1,000. */
  readonly maxEntries?: number;
  /** Also keeps the last copy when a refresh succeeds but gives no instructions. */
  readonly keepLastCopy?: boolean;
  /** Told of each failed refresh, in place of a warning on the console. */
  readonly onError?: (error: DiscoveryError, context: { readonly url: string }) => unknown;
}

export interface CachedInstructionsRequest extends FetchInstructionsOptions {
  /** Whose copy this is. Set it whenever one URL is asked with different people's credentials. */
  readonly scope?: string;
}

export interface InstructionsCache {
  /**
   * The endpoint's instructions; its last copy if a refresh fails; `undefined` without either.
   * Rejects only on a bad option or when `signal` aborts.
   */
  get(request: CachedInstructionsRequest): Promise<string | undefined>;
}

interface Entry {
  readonly text: string | undefined;
  readonly refreshAt: number;
}

interface Refresh {
  readonly text: Promise<string | undefined>;
  readonly cancel: AbortController;
  askers: number;
}

/**
 * Keeps instructions for each endpoint and scope, and rides out an endpoint's failures.
 *
 * @example
 * const cache = createInstructionsCache({ ttlMs: 60_000 });
 * const text = await cache.get({ url: "https://example.com/mcp", getToken: () => token });
 */
export function createInstructionsCache(options: InstructionsCacheOptions = {}): InstructionsCache {
  const ttlMs = requireInRange("ttlMs", options.ttlMs ?? 600_000, 0);
  const retryAfterMs = requireInRange("retryAfterMs", options.retryAfterMs ?? 30_000, 0);
  const max = requireInRange("maxEntries", options.maxEntries ?? 1000, 1, 1_000_000);
  const onError = options.onError ?? warn;
  const entries = new LRUCache<string, Entry>({ max });
  const refreshes = new Map<string, Refresh>();

  async function load(
    key: string,
    request: ResolvedOptions,
    lastCopy: string | undefined,
  ): Promise<string | undefined> {
    try {
      const fresh = await fetchInstructions(request);
      const text = options.keepLastCopy ? (fresh ?? lastCopy) : fresh;
      entries.set(key, { text, refreshAt: Date.now() + ttlMs });
      return text;
    } catch (error) {
      // Anything else is a cancellation, which says nothing about the endpoint.
      if (!DiscoveryError.is(error)) throw error;
      if (error.code === "sign_in_required") {
        // No fault, and no reason to wait: the person may sign in at any moment.
        entries.delete(key);
        return undefined;
      }
      entries.set(key, { text: lastCopy, refreshAt: Date.now() + retryAfterMs });
      // A faulty callback must not take the guidance down with it.
      Promise.try(onError, error, { url: withoutQuery(request.url) }).catch(() => warn(error));
      return lastCopy;
    }
  }

  return {
    async get({ scope, signal, ...rest }) {
      signal?.throwIfAborted();
      const request = resolveOptions(rest);
      const key = JSON.stringify([request.url.href, scope]);
      const entry = entries.get(key);
      if (entry && Date.now() < entry.refreshAt) return entry.text;

      let refresh = refreshes.get(key);
      if (!refresh) {
        const cancel = new AbortController();
        const text = load(key, { ...request, signal: cancel.signal }, entry?.text);
        refresh = { text, cancel, askers: 0 };
        refreshes.set(key, refresh);
      }
      refresh.askers += 1;
      try {
        return await untilAborted(refresh.text, signal);
      } finally {
        // The request belongs to all its askers: only the last to leave may end it.
        refresh.askers -= 1;
        if (refresh.askers === 0) {
          refreshes.delete(key);
          refresh.cancel.abort();
        }
      }
    },
  };
}

function warn(error: DiscoveryError): void {
  console.warn(`[toolpool] Could not refresh guidance (${error.code}): ${error.message}`);
}
