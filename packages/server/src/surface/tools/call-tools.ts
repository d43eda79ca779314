import { z } from "zod";
import type { Wrapper } from "../../call/call.ts";
import type { Pool } from "../../catalog/pool.ts";
import type { Pager } from "../../result/pager.ts";
import type { Presenter } from "../../result/presenter.ts";
import { textOf, wrapperKeyOf } from "../../result/result.ts";
import { selectFrom, selectInput } from "../../result/select/select-from.ts";
import { declare } from "./own-tool.ts";

const input = { name: z.string(), arguments: z.looseObject({}).default({}) };

/** Hosts approve by annotation, so this one must never reach a write. */
export function callTool(pool: Pool, pager: Pager, presenter: Presenter): Wrapper {
  const { definition, check } = declare({
    name: "call_tool",
    description: "Call a read tool. select narrows the result, as in read_result.",
    readOnly: true,
    input: { ...input, select: selectInput },
  });
  return {
    definition,
    whyNoWrites: "call_tool makes only reads. Use call_write_tool.",
    unwrap(args) {
      const { name, arguments: inner, select } = check(args);
      if (!select) return { name, args: inner };
      return {
        name,
        args: inner,
        async refine(result, caller) {
          if (result.isError) return result;
          const owner = { ...caller, pool: pool.name };
          const whole = await presenter.read(result, owner);
          const text = textOf(whole);
          const keep = () => pager.keep(Buffer.from(text), owner);
          return selectFrom({ text, wrapperKey: wrapperKeyOf(whole), keep }, select, caller);
        },
      };
    },
  };
}

export function callWriteTool(pool: Pool): Wrapper {
  const { definition, check } = declare({
    name: "call_write_tool",
    description: pool.config.readOnly
      ? "This pool is read-only, so this refuses every write."
      : "Call a tool marked write.",
    readOnly: false,
    // It may carry a read. Once the tool is known, a write that needed mending is refused.
    mayMend: true,
    input,
  });
  return {
    definition,
    unwrap(args) {
      const inner = check(args);
      return { name: inner.name, args: inner.arguments };
    },
  };
}
