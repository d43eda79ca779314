import { isDeepStrictEqual } from "node:util";
import {
  findValues,
  isPastSafeIntegers,
  type JsonObject,
  quoteLongNumbers,
  unquoteLongNumbers,
} from "@internal/helpers";
import type { Tool } from "@modelcontextprotocol/server";
import { ToolError } from "../../core/outcome.ts";
import { clip } from "../../core/text.ts";
import { fit, type Mending } from "./fit.ts";
import { signatureOf } from "./signature.ts";
import { Budget, OverBudget } from "./values.ts";

const MAX_PROBLEMS = 5;
const MAX_PROBLEM_BYTES = 300;
// A longer call costs the model more to read than to correct.
const MAX_CORRECTION_BYTES = 8000;
// Under a millisecond, and enough for a few hundred values.
const QUICK_STEPS = 2000;

interface CheckOptions {
  /** For a read. A write runs exactly as it was approved, or not at all. */
  readonly mayMend?: boolean;
  /** What is wrong with the call already, whatever its arguments are. */
  readonly flaw?: string | undefined;
  /** The call as its sender would write it with these arguments. Default: a call of the tool. */
  readonly spell?: (args: JsonObject) => string;
}

/**
 * The arguments to run a tool with. It refuses only what the service surely would, with the
 * tool's signature, and the corrected call if there is one.
 *
 * @example checkArguments(tool, { limit: "42" }, { mayMend: true }) // { limit: 42 }
 */
export function checkArguments(
  tool: Tool,
  given: JsonObject,
  { mayMend = false, flaw, spell }: CheckOptions = {},
): JsonObject {
  const args = unquoteLongNumbers(tool.inputSchema, given);
  const found = problemsOf(tool, args);
  if (found.length === 0 && !flaw) return args;
  const problems = flaw ? [flaw, ...found] : found;
  const mended = mend(tool, args, "safe");
  if (mended && (mayMend || (!flaw && differsOnlyInQuotes(mended, args)))) return mended;
  const corrected = toSuggest(tool, args, mended ?? mend(tool, args, "guess"));
  const call = corrected && (spell?.(corrected) ?? `${tool.name}(${JSON.stringify(corrected)})`);
  const isShort = call && Buffer.byteLength(call) <= MAX_CORRECTION_BYTES;
  throw invalidArguments(tool, problems, isShort ? call : undefined);
}

/** Whether `checkArguments` has little to do. Large or wrong arguments can make it a long step. */
export function isQuickToCheck({ inputSchema }: Tool, args: JsonObject): boolean {
  const fits = (budget: Budget) => fit(inputSchema, args, "none", budget).problems.length === 0;
  return withinBudget(fits, QUICK_STEPS) ?? false;
}

/** As when only one of a schema's choices fits, and that one wants a number. */
function differsOnlyInQuotes(a: JsonObject, b: JsonObject): boolean {
  return isDeepStrictEqual(quoteLongNumbers(a), quoteLongNumbers(b));
}

/** A suggestion is copied, so it holds no number that a client has rounded, or would. */
function toSuggest(tool: Tool, given: JsonObject, corrected?: JsonObject): JsonObject | undefined {
  if (!corrected || findValues(given, isPastSafeIntegers).length > 0) return undefined;
  const quoted = quoteLongNumbers(corrected);
  const sent = unquoteLongNumbers(tool.inputSchema, quoted);
  return JSON.stringify(sent) === JSON.stringify(corrected) ? quoted : undefined;
}

export function invalidArguments(
  tool: Tool,
  problems: readonly string[],
  corrected?: string,
): ToolError {
  const shown = [...new Set(problems)]
    .slice(0, MAX_PROBLEMS)
    .map((text) => clip(text, MAX_PROBLEM_BYTES));
  const offer = corrected ? `\nIf this is what you meant, send it: ${corrected}` : "";
  return new ToolError(
    "invalid_arguments",
    `${shown.join("; ")}. Nothing ran. Call it again as ${signatureOf(tool)}${offer}`,
  );
}

function problemsOf({ inputSchema }: Tool, args: JsonObject): readonly string[] {
  return withinBudget((budget) => fit(inputSchema, args, "none", budget).problems) ?? [];
}

/**
 * The arguments in a form that fits the tool's schema, if there is exactly one.
 *
 * @example mend(tool, { limit: "42", after: null }, "safe") // { limit: 42 }
 */
export function mend(tool: Tool, args: JsonObject, mending: Mending): JsonObject | undefined {
  const mended = withinBudget((budget) => fit(tool.inputSchema, args, mending, budget));
  if (!mended || mended.problems.length > 0) return undefined;
  // A mend for one part of a schema can break another.
  return problemsOf(tool, mended.value).length === 0 ? mended.value : undefined;
}

function withinBudget<T>(work: (budget: Budget) => T, steps?: number): T | undefined {
  try {
    return work(new Budget(steps));
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
}
