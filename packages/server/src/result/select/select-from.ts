import type { CallToolResult } from "@modelcontextprotocol/server";
import { z } from "zod";
import type { Caller } from "../../core/call-context.ts";
import { scanJson } from "../../core/json.ts";
import { MAX_JSON_DEPTH } from "../../core/limits.ts";
import { ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import { dataResult, jsonResult } from "../answers.ts";
import { outlineOf } from "../outline.ts";
import { mayBeJson } from "../result-data.ts";
import { parseExpression } from "./evaluate.ts";
import { select } from "./select.ts";

interface WholeResult {
  readonly text: string;
  readonly wrapperKey?: string | undefined;
  /** Gives the id under which `read_result` finds it. */
  readonly keep: () => Promise<string>;
}

const MAX_EXPRESSION_LENGTH = 2000;
const MAX_PROBLEM_BYTES = 200;
const MAX_OUTLINE_BYTES = 2000;
const LITERALS = "Write a string as 'open', and a number as `5`.";
const PLAIN_TEXT =
  "This result is plain text, with no fields. Select @ for all of it, or use find.";

/** An expression is parsed with the other arguments, so that a slip in it costs no call. */
export const selectInput = z
  .string()
  .max(MAX_EXPRESSION_LENGTH, { abort: true })
  .superRefine((expression, context) => {
    try {
      if (expression) parseExpression(expression);
    } catch (error) {
      const problem = clip((error as Error).message, MAX_PROBLEM_BYTES);
      context.addIssue(`This is not JMESPath (${problem}). ${LITERALS}`);
    }
  })
  .optional();

/**
 * The part of a result that an expression selects. If that fails or finds nothing, the model is
 * told the result's shape and id, so that it can try again without repeating the call.
 *
 * @example await selectFrom({ text: "[1,2]", keep }, "sum(@)", caller) // holds { result: 3 }
 */
export async function selectFrom(
  { text, wrapperKey, keep }: WholeResult,
  expression: string,
  caller: Caller,
): Promise<CallToolResult> {
  const selected = await select(expression, text, caller, wrapperKey);
  const help = async () => ({
    resultId: await keep(),
    ...(await outlineOf(text, MAX_OUTLINE_BYTES)),
  });
  const failure = async (problem: string) =>
    new ToolError(
      "select_failed",
      `${clip(problem, MAX_PROBLEM_BYTES)} Try another select with read_result: ${JSON.stringify(await help())}`,
    );
  if ("problem" in selected) throw await failure(selected.problem);
  const { json } = selected;
  if (scanJson(json, MAX_JSON_DEPTH).wasCut) throw await failure("It nests too deeply.");
  if (json !== "null" && json !== "[]") return dataResult(`{"result":${json}}`);
  const hint = `Nothing matched. ${mayBeJson(text) ? LITERALS : PLAIN_TEXT}`;
  return jsonResult({ result: JSON.parse(json), hint, ...(await help()) });
}
