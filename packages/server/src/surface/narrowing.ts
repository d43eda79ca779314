import type { EntryPoint } from "../call/call.ts";
import type { Pool } from "../catalog/pool.ts";
import type { PoolTool } from "../catalog/section.ts";
import { scanJson } from "../core/json.ts";
import { MAX_JSON_DEPTH } from "../core/limits.ts";
import { clip } from "../core/text.ts";
import { dataResult } from "../result/answers.ts";
import type { Pager } from "../result/pager.ts";
import { textOf, toResult, wrapperKeyOf } from "../result/result.ts";
import { select } from "../result/select/select.ts";

const MAX_SHOWN_EXPRESSION_BYTES = 200;
// Keys, empty values and punctuation: what is left of a result that has none of the selected fields.
const NO_VALUE = /"[^"]*":|""|null|[[\]{},]/g;
// How a service says that a call failed, in whole or in part, in a result that is not marked as an error.
const FAILURE_SIGNS = {
  error: "error && type(error) != 'number'",
  errors: "errors && type(errors) != 'number'",
  ok: "ok == `false`",
  success: "success == `false`",
  status: "status == 'error'",
};

/**
 * Applies the `select` of a tool's settings, and keeps the whole result for `read_result`. The model
 * did not choose it, and the call may have been a write. So whatever goes wrong gives the whole result.
 */
export function narrowing(pool: Pool, pager: Pager): NonNullable<EntryPoint["narrow"]> {
  const warned = new WeakSet<PoolTool>();
  function warnOnce(tool: PoolTool): void {
    if (warned.has(tool)) return;
    warned.add(tool);
    // Not the reason, which may quote the result.
    pool.logger.warn(
      { pool: pool.name, tool: tool.definition.name },
      'The "select" in "toolSettings" did not fit a result, which was passed on whole',
    );
  }

  return async (answer, tool, context, minTtlMs) => {
    const expression = tool.source.settings?.select;
    if (!expression || answer.isError) return answer;
    const { parts, wrapper } = await toResult(answer);
    const said = {
      wrapper,
      parts: parts.filter((part) => part.kind !== "file" && !("isLink" in part)),
    };
    const text = textOf(said);
    const selected = await select(
      unlessFailed(expression),
      text,
      context,
      wrapperKeyOf(said),
    ).catch(() => undefined);
    // An empty list is no fault of the expression's, but the rest of the result may say why it is empty.
    if (selected && "json" in selected && selected.json === "[]") return answer;
    if (!selected || "problem" in selected || !isUsable(selected.json)) {
      warnOnce(tool);
      return answer;
    }
    if (selected.json === text) return answer;
    const owner = { ...context, pool: pool.name };
    const id = await pager.keep(Buffer.from(text), owner, minTtlMs).catch(() => undefined);
    if (id === undefined) return answer;
    const shown = clip(expression, MAX_SHOWN_EXPRESSION_BYTES);
    context.onNote?.({
      text: `This result is narrowed by select ${shown}. read_result gives all of it, by the id ${id}.`,
      isUrgent: false,
    });
    const narrowed = await dataResult(`{"result":${selected.json}}`);
    const others = answer.content.filter(({ type }) => type !== "text");
    return { ...answer, ...narrowed, content: [...narrowed.content, ...others] };
  };
}

/** Finds nothing in a result that tells of a failure. A field that the expression names is its data. */
function unlessFailed(expression: string): string {
  const words = expression.split(/\W+/);
  const signs = Object.entries(FAILURE_SIGNS).filter(([field]) => !words.includes(field));
  const hasFailed = signs.map(([, sign]) => `(${sign})`).join(" || ");
  return hasFailed ? `(${hasFailed}) ? \`[]\` : (${expression})` : expression;
}

function isUsable(json: string): boolean {
  const hasValue = json.replace(NO_VALUE, "") !== "";
  return hasValue && !scanJson(json, MAX_JSON_DEPTH).wasCut;
}
