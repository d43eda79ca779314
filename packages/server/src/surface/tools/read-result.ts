import { z } from "zod";
import type { OwnTool } from "../../pool/chain/call.ts";
import type { Pager } from "../results/pager.ts";
import { jsonResult } from "../results/result-text.ts";
import { ownTool } from "./own-tool.ts";

export function readResult(pool: string, pager: Pager): OwnTool {
  return ownTool({
    name: "read_result",
    description:
      "Read more of a result that came back truncated, without repeating the call. Pass its resultId and nextOffset. The last page has no nextOffset.",
    readOnly: true,
    staysWhole: true,
    input: { id: z.string(), offset: z.int().min(0).default(0) },
    run: async ({ id, offset }, { agent, person }) =>
      jsonResult(await pager.read({ agent, person, pool }, id, offset)),
  });
}
