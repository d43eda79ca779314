import { createInstructionsCache } from "@toolpool/discovery";
import { conversationCopies, type PoolAndCaller } from "./conversation-copies.ts";
import type { PoolInstructionsOptions } from "./pool-options.ts";
import type { PoolRequest } from "./pool-request.ts";

const META_GUIDANCE = /^# Tool pool "[^"]*"\n\nTry search_tools /;
const SERVICE_ADVICE = /\n\nThe service ".*" says of its own tools:\n[^]*/;

const keep = conversationCopies<string>("toolpool.guidance.v1");

/**
 * Gives the endpoint's guidance, its last copy, or nothing. It rejects only on a cancellation.
 *
 * With the app's credential, there is one copy for each endpoint. With a person's, or with
 * `asUser`, each caller has their own, and no sign-in is ever started for it. If `auth` or a header
 * is a function of the session, each session has its own too.
 */
export type Guidance = (
  request: PoolRequest,
  context: { readonly signIn: string | null; readonly signal?: AbortSignal },
) => Promise<string | undefined>;

/** A cache for each definition: two of them may ask one endpoint with different credentials. */
export function createGuidance(options: PoolInstructionsOptions): Guidance {
  // A person's guidance has the advice of the services that they have signed in to, which any of their sessions can change.
  const ttlMs = options.ttlMs ?? (options.asUser ? 0 : undefined);
  const cache = createInstructionsCache({ ttlMs, onError: options.onError });
  const settings = {
    clientName: options.clientName ?? "toolpool-instructions",
    protocolVersionDiscovery: options.protocolVersionDiscovery,
    timeoutMs: options.timeoutMs,
    maxReplyBytes: options.maxReplyBytes,
    maxInstructionsBytes: options.maxInstructionsBytes,
  };
  return async (request, { signIn, signal }) => {
    if (request.lacksPerson) return undefined;
    const scope = request.scope + (options.asUser && ttlMs !== 0 ? (signIn ?? "") : "");
    return cache.get({ ...request, ...settings, scope, signal });
  };
}

/**
 * The guidance that this conversation began with, until the pool's operator changes it. A service's
 * advice comes and goes with that service, and a meta pool gives what was missed with its search hits.
 */
export function steadyGuidance(
  request: PoolAndCaller,
  fresh: string | undefined,
): string | undefined {
  const ownPart = (text: string) => text.replace(SERVICE_ADVICE, "");
  const steady = keep(request, (shown) => {
    if (fresh === undefined) return shown;
    if (!META_GUIDANCE.test(fresh)) return undefined;
    return shown !== undefined && ownPart(shown) === ownPart(fresh) ? shown : fresh;
  });
  return steady ?? fresh;
}
