import type { ApprovalContext } from "eve/tools/approval";
import { checkKeys, invalid } from "./checks.ts";

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"] as const;
export type Hints = Record<(typeof HINTS)[number], boolean>;

export function hintMatcher(
  wanted: Readonly<Partial<Hints>>,
  subject: string,
): (ctx: ApprovalContext) => boolean {
  checkKeys(wanted, HINTS, subject);
  const given = HINTS.filter((hint) => hint in wanted);
  if (given.length === 0 || given.some((hint) => typeof wanted[hint] !== "boolean")) {
    throw invalid(subject, "needs at least one hint, each true or false.");
  }
  return (ctx) => given.every((hint) => hintsOf(ctx)[hint] === wanted[hint]);
}

/** With MCP's cautious default for each hint that the tool leaves out. */
export function hintsOf({ toolAnnotations: declared = {} }: ApprovalContext): Hints {
  const readOnlyHint = declared.readOnlyHint === true;
  return {
    readOnlyHint,
    destructiveHint: !readOnlyHint && declared.destructiveHint !== false,
    idempotentHint: readOnlyHint || declared.idempotentHint === true,
    openWorldHint: declared.openWorldHint !== false,
  };
}

/** The context of a tool of which only this hint is known. */
export function withHint(ctx: ApprovalContext, readOnlyHint: boolean): ApprovalContext {
  return { ...ctx, toolAnnotations: { readOnlyHint } };
}
