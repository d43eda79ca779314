import { z } from "zod";
import type { OwnTool } from "../../call/call.ts";
import type { Pool } from "../../catalog/pool.ts";
import type { Requester } from "../../core/call-context.ts";
import { healthOf, recheck } from "../../services/health.ts";
import type { ServiceView } from "../../services/service.ts";
import { toolSettingWarnings } from "../../services/tool-settings.ts";
import { ownTool } from "./own-tool.ts";
import { summarize } from "./summarize.ts";

// Signatures take time to render, and other calls pass between pages.
const PAGE_SIZE = 200;

/** An unlisted read for `doctor` and the probe. It shows a requester only what their own searches could. */
export function listCatalog(pool: Pool, probeStore: () => Promise<string | undefined>): OwnTool {
  return ownTool({
    name: "toolpool.catalog",
    description: "Give the state of each service, and a page of the tools that the pool offers.",
    readOnly: true,
    staysWhole: true,
    input: { offset: z.int().min(0).default(0), recheck: z.boolean().default(false) },
    async run({ offset, recheck: asksAgain }, context, scope) {
      const [storeProblem] = asksAgain
        ? await Promise.all([probeStore(), recheck(pool.services)])
        : [];
      const { serviceViews, catalog } = await pool.view(context);
      const end = offset + PAGE_SIZE;
      const services = serviceViews.map((serviceView) => ({
        name: serviceView.service.name,
        ...stateOf(serviceView),
        withheld: catalog.counts.get(serviceView.service)?.withheld ?? 0,
      }));
      const tools = catalog.tools
        .slice(offset, end)
        .filter(({ source }) => !source.answer)
        .map((tool) => ({
          ...summarize(pool, tool, scope),
          service: tool.service.name,
          ownName: tool.source.definition.name,
        }));
      const nextOffset = end < catalog.tools.length ? { nextOffset: end } : {};
      const problems =
        offset === 0 ? await settingProblems(pool, serviceViews, context) : undefined;
      return {
        content: [],
        structuredContent: {
          services,
          ...(storeProblem && { storeProblem }),
          ...(problems && { settingProblems: problems }),
          tools,
          ...nextOffset,
        },
      };
    },
  });
}

/** The pins and `toolSettings` that do nothing. It gives no list for a pool that has neither. */
async function settingProblems(
  pool: Pool,
  serviceViews: readonly ServiceView[],
  requester: Requester,
): Promise<string[] | undefined> {
  const set = serviceViews.filter(({ service }) => service.setup.config.toolSettings);
  if (set.length === 0 && pool.pins.length === 0) return undefined;
  const ofServices = set.flatMap(({ service: { name, setup }, state, toolSet }) =>
    state === "ready" && toolSet
      ? toolSettingWarnings(toolSet, name, setup.config).map((warning) => `${name}: ${warning}`)
      : [],
  );
  return [
    ...ofServices,
    ...(await pool.findPins(requester)).flatMap(({ problem }) => problem ?? []),
  ];
}

/** The operator's reasons are left out, since they may name a host or quote the service. */
function stateOf({ service, state: ownState }: ServiceView): {
  state: string;
  isUntried?: true | undefined;
} {
  const { state, cause, isUntried } = healthOf(service);
  // It has one shared account, which nobody has signed in.
  if (cause === "needs_sign_in") return { state: "needs_login" };
  if (state === "unavailable" || state === "starting") return { state };
  return { state: ownState, ...(isUntried && { isUntried }) };
}
