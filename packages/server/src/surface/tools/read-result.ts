import { z } from "zod";
import type { OwnTool } from "../../call/call.ts";
import type { Chain } from "../../call/chain.ts";
import { ToolError } from "../../core/outcome.ts";
import { jsonResult } from "../../result/answers.ts";
import { formOfPage } from "../../result/compact/form.ts";
import { isLinkId } from "../../result/links.ts";
import type { Pager } from "../../result/pager.ts";
import { selectFrom, selectInput } from "../../result/select/select-from.ts";
import { runJob } from "../../result/thread.ts";
import { ownTool } from "./own-tool.ts";

const MAX_FIND_LENGTH = 200;
const MAX_FOUND_BYTES = 4000;

export function readResult(chain: Chain, pager: Pager): OwnTool {
  const { pool } = chain;
  return ownTool({
    name: "read_result",
    description:
      "Read a truncated result by its resultId, or a resource link by its uri. select: JMESPath over all of it, like sum(rows[?state=='open' && n>`5`].n). find: search its text. offset: a page, from nextOffset.",
    readOnly: true,
    staysWhole: ({ id, select }) => !select && !isLinkId(String(id)),
    compactForm: ({ id, select, find }) =>
      select || find || isLinkId(String(id)) ? "complete" : formOfPage(String(id)),
    input: {
      id: z.string(),
      select: selectInput,
      find: z.string().max(MAX_FIND_LENGTH).optional(),
      offset: z.int().min(0).default(0),
    },
    async run({ id, select, find, offset }, context) {
      const owner = { ...context, pool: pool.name };
      if (isLinkId(id)) {
        if (!select && !find && offset === 0) return chain.openLink(id, context);
        throw new ToolError(
          "invalid_arguments",
          "Open a link with its id alone. If it is large, that gives a resultId for select, find and offset.",
        );
      }
      if (select && find) {
        throw new ToolError("invalid_arguments", "Pass select or find, not both.");
      }
      if (select) {
        return pager.withText(owner, id, 0, (text) =>
          selectFrom({ text, keep: async () => id }, select, owner),
        );
      }
      if (!find) return jsonResult(await pager.page(owner, id, offset));
      const room = Math.min(MAX_FOUND_BYTES, pool.limits.maxResultBytes / 2);
      return pager.withText(owner, id, offset, async (text) =>
        jsonResult(
          await runJob("find", { text, words: find, offset, maxBytes: room }, text.length),
        ),
      );
    },
  });
}
