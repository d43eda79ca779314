import { createInstructionsCache } from "@toolpool/discovery";
import {
  type DynamicInstructionsResult,
  type DynamicSentinel,
  defineDynamic,
  defineInstructions,
} from "eve/instructions";
import { callingNote } from "./calling-note.ts";
import { resolveAuth } from "./credential.ts";
import { guidanceRequest } from "./guidance-request.ts";
import { refuseUnknownOptions } from "./option-names.ts";
import { POOL_OPTION_NAMES, type PoolInstructionsOptions } from "./pool-options.ts";
import { resolveTarget } from "./target.ts";
import { resolveWhen } from "./when.ts";

export type PoolInstructions = DynamicSentinel<DynamicInstructionsResult>;

/** The endpoint's own guidance as system instructions, for `agent/instructions/<name>.ts`. */
export function poolInstructions(options: PoolInstructionsOptions = {}): PoolInstructions {
  refuseUnknownOptions(options, POOL_OPTION_NAMES);
  const isWanted = resolveWhen(options);
  const note = options.connection === undefined ? "" : `${callingNote(options.connection)}\n\n`;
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
    if (!(await isWanted(ctx))) return null;
    const endpoint = typeof target === "string" ? target : (await target(ctx)).endpoint;
    const request = guidanceRequest(ctx, endpoint, access);
    if (!request) return null;
    // A failed refresh resolves, so the turn holds its outcome. A cancellation rejects, so it doesn't.
    const content = await ctx.memo(
      ["toolpool.guidance", ctx.turn?.id ?? null, endpoint, request.scope],
      async ({ abortSignal }) =>
        (await cache.get({ ...request, ...settings, signal: abortSignal })) ?? null,
    );
    return content === null ? null : defineInstructions({ content: note + content });
  });
}
