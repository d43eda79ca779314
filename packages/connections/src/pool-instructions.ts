import {
  createInstructionsCache,
  type FetchInstructionsOptions,
  type InstructionsCacheOptions,
} from "@toolpool/discovery";
import type { HeadersDefinition } from "eve/connections";
import {
  type DynamicInstructionsResult,
  type DynamicSentinel,
  defineDynamic,
  defineInstructions,
} from "eve/instructions";
import { type CredentialOptions, resolveAuth } from "./credential.ts";
import { guidanceRequest } from "./guidance-request.ts";
import { refuseUnknownOptions } from "./option-names.ts";
import { resolveTarget, type TargetOptions } from "./target.ts";

export interface PoolInstructionsOptions
  extends TargetOptions,
    CredentialOptions,
    Pick<InstructionsCacheOptions, "ttlMs" | "onError">,
    Pick<
      FetchInstructionsOptions,
      "protocolVersionDiscovery" | "timeoutMs" | "maxReplyBytes" | "maxInstructionsBytes"
    > {
  /** The name that the endpoint sees in `clientInfo`. Default `"toolpool-instructions"`. */
  readonly clientName?: string;
  /** Extra headers, in any form that eve's connections take. */
  readonly headers?: HeadersDefinition;
}

export type PoolInstructions = DynamicSentinel<DynamicInstructionsResult>;

/** The endpoint's own guidance as system instructions, for `agent/instructions/<name>.ts`. */
export function poolInstructions(options: PoolInstructionsOptions = {}): PoolInstructions {
  refuseUnknownOptions(options);
  const target = resolveTarget(options);
  const access = { auth: resolveAuth(options), headers: options.headers };
  // A cache for each definition: two of them may ask one endpoint with different credentials.
  const cache = createInstructionsCache({ ttlMs: options.ttlMs, onError: options.onError });
  const settings = {
    clientName: options.clientName ?? "toolpool-instructions",
    protocolVersionDiscovery: options.protocolVersionDiscovery,
    timeoutMs: options.timeoutMs,
    maxReplyBytes: options.maxReplyBytes,
    maxInstructionsBytes: options.maxInstructionsBytes,
  };

  return defineDynamic(async (ctx) => {
    const endpoint = typeof target === "string" ? target : (await target(ctx)).endpoint;
    const request = guidanceRequest(ctx, endpoint, access);
    if (!request) return null;
    // A failed refresh resolves, so the turn holds its outcome. A cancellation rejects, so it doesn't.
    const content = await ctx.memo(
      ["toolpool.guidance", ctx.turn?.id ?? null, endpoint, request.scope],
      async ({ abortSignal }) =>
        (await cache.get({ ...request, ...settings, signal: abortSignal })) ?? null,
    );
    return content === null ? null : defineInstructions({ content });
  });
}
