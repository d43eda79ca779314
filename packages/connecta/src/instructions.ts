import { createInstructionsCache } from "@toolpool/discovery";
import {
  type DynamicInstructionsResult,
  type DynamicSentinel,
  defineDynamic,
  defineInstructions,
} from "eve/instructions";
import { connectaEndpoint, selectPool } from "./endpoint.ts";
import { type ConnectaInstructionsOptions, refuseUnknownOptions, tokenSource } from "./options.ts";

// An app's own instructions may refer to the guidance by this heading.
const HEADING = "Connecta guidance:";

/**
 * The endpoint's guidance, for `agent/instructions/<name>.ts`. Unlike `poolInstructions`, it reads
 * its URL only at run time, and puts a heading over the text.
 */
export function connectaInstructions(
  options: ConnectaInstructionsOptions = {},
): DynamicSentinel<DynamicInstructionsResult> {
  refuseUnknownOptions(options);
  const { pool, ttlMs, clientName = "connecta-eve-instructions" } = options;
  const getToken = tokenSource(options);
  const cache = createInstructionsCache({ ttlMs });

  return defineDynamic(async (ctx) => {
    const url =
      typeof pool === "function"
        ? connectaEndpoint({ url: options.url, pool: await selectPool(pool, ctx) })
        : fixedEndpoint(options.url, pool);
    if (url === undefined) return null;
    const guidance = await ctx.memo(
      ["toolpool.guidance", ctx.turn?.id ?? null, url],
      async ({ abortSignal: signal }) =>
        (await cache.get({ url, getToken, clientName, signal })) ?? null,
    );
    return guidance === null ? null : defineInstructions({ content: `${HEADING}\n${guidance}` });
  });
}

/** Under Connecta's helper, an app whose guidance is misconfigured still runs. */
function fixedEndpoint(url: string | undefined, pool: string | undefined): string | undefined {
  try {
    return connectaEndpoint({ url, pool });
  } catch (error) {
    console.warn(`[toolpool] No guidance was added. ${String(error)}`);
    return undefined;
  }
}
