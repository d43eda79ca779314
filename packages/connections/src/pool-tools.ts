import { hash } from "node:crypto";
import {
  type DynamicSentinel,
  type DynamicToolEntry,
  type DynamicToolResult,
  defineDynamic,
  defineTool,
} from "eve/tools";
import { partsOf, resolveApproval } from "./approval.ts";
import { callbackContext } from "./callbacks.ts";
import { checkedApproval } from "./calls/checked-approval.ts";
import { resolveFilter } from "./calls/filter.ts";
import { providedArgumentsFor } from "./calls/reserved-arguments.ts";
import { createGuidance, steadyGuidance } from "./guidance.ts";
import { noteFeatures } from "./mcp/features.ts";
import type { ListedTool } from "./mcp/list-tools.ts";
import { createPoolClient, type PoolRoute } from "./mcp/pool-client.ts";
import { checkFlag } from "./option-names.ts";
import { lastSignIn } from "./people/as-user.ts";
import { checkOptions, type PoolToolsOptions } from "./pool-options.ts";
import { poolChooser } from "./select-pool.ts";
import { authorized, type SelectedPool } from "./tools/authorize.ts";
import { definePoolTool } from "./tools/define-tool.ts";
import { createListings } from "./tools/listings.ts";
import { checkPrefix, nameFor } from "./tools/names.ts";
import { steadyTools } from "./tools/steady-tools.ts";

export type PoolTools = DynamicSentinel<DynamicToolResult>;

// Every listed tool is paid for on each model call, and some providers refuse more than 128.
const MAX_LISTED_TOOLS = 64;

/**
 * A pool's tools, straight in the model's list, for `agent/tools/<name>.ts`. They are named
 * `pool__<tool>`, and come with the pool's guidance.
 *
 * @example
 * export default poolTools({ pool: "assistant" });
 */
export function poolTools(options: PoolToolsOptions = {}): PoolTools {
  checkOptions(options, "poolTools");
  return createPoolTools(options);
}

/** `poolTools`, with a `fetch` that may lead to a pool in this process. */
export function createPoolTools(
  options: PoolToolsOptions,
  fetch?: typeof globalThis.fetch,
  isInExtension = false,
): PoolTools {
  const prefix = checkPrefix(options.prefix);
  const filter = resolveFilter(options.tools);
  const provided = providedArgumentsFor(options);
  const approval = resolveApproval(options);
  const choose = poolChooser(options);
  const client = createPoolClient(options, fetch);
  const hasGuidance = checkFlag(options.guidance ?? true, "guidance");
  const listings = createListings(client, hasGuidance ? createGuidance(options) : undefined);

  // It takes no memo, since eve would then refuse every waiting call after a rebuild or a deploy.
  return defineDynamic(async (ctx) => {
    const choice = await choose(ctx);
    if (choice === null) return null;
    const { endpoint, instanceKey, guard } = choice;
    const pool = { client, endpoint, prefix, nameStart: isInExtension ? "" : `${prefix}__` };
    const moment = { turn: ctx.turn?.id ?? null, signIn: lastSignIn(ctx) };
    const route = client.route(callbackContext(ctx), endpoint);
    const offer = await listings.get(route, moment);
    if (!offer) {
      const load = (signedIn: PoolRoute) => listings.refresh(signedIn, moment);
      return { [nameFor(pool.nameStart, "connect")]: connectTool(pool, options.description, load) };
    }

    const { features } = offer;
    noteFeatures(new URL(endpoint), features);
    const allowed = steadyTools(route, offer).filter(({ name }) =>
      filter.shows(name, features.length > 0),
    );
    const carrier = guidanceCarrier(allowed);
    const guidance = hasGuidance ? steadyGuidance(route, offer.guidance) : undefined;
    const poolId = hash("sha256", `${endpoint} ${instanceKey}`, "base64url");
    const checked = ({ name }: ListedTool) =>
      checkedApproval(approval, {
        id: poolId,
        route: (call) => client.route(call, endpoint),
        features: () => features,
        provided,
        listedAs: () => [name],
        filter,
      });
    const settings = {
      pool,
      poolId,
      features,
      approvalFor: (tool: ListedTool) => partsOf(guard(checked(tool))),
      toolCall: { ...options.toolCall, providedArguments: provided(features) },
    };
    const entries = allowed.map((tool) => {
      const texts = tool === carrier ? [options.description, guidance] : [];
      const description = [tool.description, ...texts].filter(Boolean).join("\n\n") || tool.name;
      const isPinned = Object.values(offer.pinned).includes(tool.name);
      const isDeferred = tool !== carrier && !isPinned && allowed.length > MAX_LISTED_TOOLS;
      const defined = definePoolTool({ ...tool, description }, settings, isDeferred);
      return [nameFor(pool.nameStart, tool.name), defined] as const;
    });
    return Object.fromEntries(entries);
  });
}

/**
 * The tool whose description carries what is said of the whole pool. A read is best: after a
 * restart, eve refuses a paused call if its tool's description has changed.
 */
function guidanceCarrier(tools: readonly ListedTool[]): ListedTool | undefined {
  const reads = tools.filter(({ annotations }) => annotations?.readOnlyHint === true);
  const own = reads.find(({ name }) => name === "search_tools" || name === "read_result");
  return own ?? reads[0] ?? tools[0];
}

/** Stands in for tools that could not be listed. Only a call can start a sign-in, or show why. */
function connectTool(
  pool: SelectedPool,
  about: string | undefined,
  load: (route: PoolRoute) => Promise<unknown>,
): DynamicToolEntry {
  const purpose = `Load the ${pool.prefix}__ tools, which are not available yet. It may ask the user to sign in.`;
  return defineTool({
    description: about ? `${purpose}\n\n${about}` : purpose,
    inputSchema: { type: "object", properties: {} },
    async execute(_input, ctx) {
      await authorized(pool, ctx, (route) => load(route).then(() => ({})));
      return "The tools are loaded.";
    },
  });
}
