import {
  type DynamicInstructionsResult,
  type DynamicSentinel,
  defineDynamic,
  defineInstructions,
} from "eve/instructions";
import { callbackContext } from "./callbacks.ts";
import { callingNote } from "./calling-note.ts";
import { warningForSystem } from "./calls/partial-lists.ts";
import { poolAuth } from "./credential.ts";
import { createGuidance, steadyGuidance } from "./guidance.ts";
import { lastSignIn, resolveAsUser } from "./people/as-user.ts";
import { checkOptions, type PoolInstructionsOptions } from "./pool-options.ts";
import { poolRequest } from "./pool-request.ts";
import { resolveTarget } from "./target.ts";
import { resolveWhen } from "./when.ts";

export type PoolInstructions = DynamicSentinel<DynamicInstructionsResult>;

/**
 * The endpoint's own guidance as system instructions, for `agent/instructions/<name>.ts`.
 *
 * @example
 * export default poolInstructions({ pool: "assistant" });
 */
export function poolInstructions(options: PoolInstructionsOptions = {}): PoolInstructions {
  checkOptions(options, "poolInstructions");
  return createPoolInstructions(options);
}

/** `poolInstructions`, with a `fetch` that may lead to a pool in this process. */
export function createPoolInstructions(
  options: PoolInstructionsOptions,
  fetch?: typeof globalThis.fetch,
): PoolInstructions {
  const isWanted = resolveWhen(options);
  const note = options.connection === undefined ? "" : `${callingNote(options.connection)}\n\n`;
  const target = resolveTarget(options);
  const asUser = resolveAsUser(options);
  const access = {
    authFor: poolAuth(options),
    headers: options.headers,
    forwardsCaller: asUser,
    fetch,
  };
  const guidance = createGuidance(options);

  return defineDynamic(async (ctx) => {
    if (!(await isWanted(ctx))) return null;
    const endpoint = typeof target === "string" ? target : (await target(ctx)).endpoint;
    const request = poolRequest(callbackContext(ctx), endpoint, access);
    const signIn = asUser ? lastSignIn(ctx) : null;
    // The memo keeps a failed refresh for the turn. A cancellation rejects, and so is not kept.
    const fresh = await ctx.memo(
      ["toolpool.guidance", ctx.turn?.id ?? null, endpoint, request.scope, signIn],
      async ({ abortSignal: signal }) => (await guidance(request, { signIn, signal })) ?? null,
    );
    const content = steadyGuidance(request, fresh ?? undefined);
    const parts = [content && note + content, warningForSystem(ctx.turn?.id)].filter(Boolean);
    return parts.length === 0 ? null : defineInstructions({ content: parts.join("\n\n") });
  });
}
