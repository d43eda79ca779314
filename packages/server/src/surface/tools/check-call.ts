// For a host such as `poolTools`. It is not listed, and no service's tool has a dot in its name.
import { originalNames } from "@internal/helpers";
import { z } from "zod";
import { resolve } from "../../call/authorise.ts";
import {
  type CallTarget,
  type EntryPoint,
  isWrapper,
  type OwnTool,
  takeCallId,
} from "../../call/call.ts";
import type { Chain } from "../../call/chain.ts";
import { resolvedCall } from "../../call/resolved-call.ts";
import { CHECK } from "../../catalog/names.ts";
import { jsonResult } from "../../result/answers.ts";
import { ownTool } from "./own-tool.ts";

/** It is a tool and not a flag on the call, so that a server which lacks it cannot run a write. */
export function checkCall(chain: Chain, entryPoint: EntryPoint): OwnTool {
  return ownTool({
    name: CHECK,
    description: "Say what a call would run, or why the pool would refuse it. Nothing runs.",
    readOnly: true,
    staysWhole: true,
    input: {
      name: z.string(),
      arguments: z.looseObject({}).default({}),
      provided: z.array(z.string()).default([]),
    },
    async run({ name, arguments: given, provided }, context) {
      const { args, callId } = takeCallId(given, isWrapper(entryPoint.own.get(name)));
      let target: CallTarget | undefined;
      try {
        target = await resolve(chain.pool, entryPoint, name, args, context);
        const checked = await chain.vet(notRequiring(provided, target), context);
        const vetted = { ...target, args: checked.args };
        if (callId !== undefined && target.access === "write") chain.requireDurableKeys(context);
        return jsonResult({ ok: true, ...(await resolvedCall(chain.pool, vetted, context)) });
      } catch (refusal) {
        await chain.auditUnsent(entryPoint, { name, args }, context, { refusal, target });
        throw refusal;
      }
    },
  });
}

/** A host may provide arguments of a listed tool only once the call is approved. */
function notRequiring(provided: readonly string[], target: CallTarget): CallTarget {
  if (provided.length === 0 || target.wrapperArgs) return target;
  const { definition } = target.tool;
  const names = provided.map((name) => originalNames(definition.inputSchema).get(name) ?? name);
  const required = definition.inputSchema.required?.filter((name) => !names.includes(name));
  const inputSchema = { ...definition.inputSchema, required };
  return { ...target, tool: { ...target.tool, definition: { ...definition, inputSchema } } };
}
