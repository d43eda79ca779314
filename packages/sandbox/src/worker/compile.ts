import type { QuickJSContext, QuickJSHandle } from "quickjs-emscripten-core";
import { failure, type ProgramFailure } from "../program.ts";

const FILE_NAME = "program.js";

/**
 * The program as an async function. Models also send a lone expression or function, or wrap their
 * code in a Markdown fence, and mean the obvious by each.
 */
export function compile(context: QuickJSContext, code: string): QuickJSHandle | ProgramFailure {
  const trimmed = code.trim();
  const isFenced = trimmed.startsWith("```") && trimmed.endsWith("```");
  const body = isFenced ? trimmed.slice(trimmed.indexOf("\n"), -3) : code;

  // The wrappers open on the program's first line, so that line numbers are the model's own.
  const evaluate = (source: string) => context.evalCode(source, FILE_NAME, { type: "global" });
  const expression = evaluate(`(async () => (${body.trimEnd().replace(/;$/, "")}\n))`);
  const compiled = expression.error ? evaluate(`(async () => {${body}\n})`) : expression;
  if (!compiled.error) return compiled.value;

  const { message, stack } = context.dump(compiled.error) ?? {};
  return failure(
    "syntax_error",
    `${message}${placeIn(String(stack))}. Write plain JavaScript, as the body of an async function.`,
  );
}

export function placeIn(stack: string): string {
  const line = /program\.js:(\d+)/.exec(stack)?.[1];
  return line ? ` (line ${line})` : "";
}
