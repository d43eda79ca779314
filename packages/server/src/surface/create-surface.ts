import type { Sandbox } from "@toolpool/sandbox";
import type { Chain } from "../call/chain.ts";
import type { FairSlots } from "../limits/fair-slots.ts";
import type { Pager } from "../result/pager.ts";
import type { Presenter } from "../result/presenter.ts";
import { writeGuidance } from "./guidance.ts";
import { metaSurface } from "./meta.ts";
import { narrowing } from "./narrowing.ts";
import { nativeSurface } from "./native.ts";
import type { PlanStore } from "./plans/plan-store.ts";
import { programTools } from "./programs/execute-code.ts";
import type { Embeddings } from "./search/embeddings.ts";
import { ServiceAdvice } from "./service-advice.ts";
import { byName, type Surface } from "./surface.ts";
import { callTool, callWriteTool } from "./tools/call-tools.ts";
import { checkCall } from "./tools/check-call.ts";
import { describeTool } from "./tools/describe-tool.ts";
import { listCatalog } from "./tools/list-catalog.ts";
import { readResult } from "./tools/read-result.ts";
import { searchTools } from "./tools/search-tools.ts";
import { suggestTools } from "./tools/suggest-tools.ts";

const CODE_USAGE = "To combine several calls, use one program.";
// A client gives guidance five seconds, so it must come sooner even if a service hangs.
const GUIDANCE_WAIT_MS = 3000;

/** What all the pools of one config share. */
interface Parts {
  readonly pager: Pager;
  readonly presenter: Presenter;
  readonly embeddings: Embeddings | undefined;
  readonly sandbox: Promise<Sandbox> | undefined;
  readonly programSlots: FairSlots;
  readonly plans: PlanStore;
  /** Why the store takes no writes just now, if it takes none. */
  readonly probeStore: () => Promise<string | undefined>;
}

/** The surface that a pool's config asks for. */
export function createSurface(
  chain: Chain,
  { pager, presenter, embeddings, sandbox, programSlots, plans, probeStore }: Parts,
): Surface {
  const { pool } = chain;
  const paging = readResult(chain, pager);
  const advice = new ServiceAdvice();
  const meta = [
    searchTools(pool, embeddings, advice),
    describeTool(pool),
    callTool(pool, pager, presenter),
    callWriteTool(pool),
    paging,
  ];
  const { listed: code, forHosts: planning } =
    pool.config.code && sandbox
      ? programTools(chain, { presenter, sandbox, programSlots, plans }, meta)
      : { listed: [], forHosts: [] };
  const surface =
    pool.config.surface === "meta"
      ? metaSurface(pool, [...meta, ...code])
      : nativeSurface(pool, [paging, ...code]);

  const forHosts = byName([
    checkCall(chain, surface.entryPoint),
    suggestTools(pool, embeddings, advice),
    listCatalog(pool, probeStore),
    ...planning,
  ]);
  const own = new Map([...surface.entryPoint.own, ...forHosts]);
  const usage = code.length > 0 ? `${surface.usage} ${CODE_USAGE}` : surface.usage;
  return {
    list: (requester) => surface.list(requester),
    async guidance(requester) {
      const view = await pool.view(requester, GUIDANCE_WAIT_MS);
      return writeGuidance(pool, usage, advice.forGuidance(view, requester));
    },
    entryPoint: { ...surface.entryPoint, own, presenter, narrow: narrowing(pool, pager) },
  };
}
