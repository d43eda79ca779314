import { createInstructionsCache } from "@toolpool/discovery";
import type { PoolInstructionsOptions } from "./pool-options.ts";
import type { PoolRequest } from "./pool-request.ts";

/** Gives the endpoint's guidance, its last copy, or nothing. It rejects only on a cancellation. */
export type Guidance = (
  request: PoolRequest,
  context: { readonly signIn: string | null; readonly signal?: AbortSignal },
) => Promise<string | undefined>;

/** A cache for each definition: two of them may ask one endpoint with different credentials. */
export function createGuidance(options: PoolInstructionsOptions): Guidance {
  // A person's guidance says where they have signed in, which any of their sessions can change.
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
