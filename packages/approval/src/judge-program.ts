import type { ApprovalContext } from "eve/tools/approval";
import { declaredTools } from "./calls/declared-tools.ts";
import { isMarkedWrite, withoutMarker } from "./calls/names.ts";
import type { RealCall } from "./calls/real-call.ts";
import { describedAs, kindOfTool, TOOLPOOL_WRAPPERS, type Wrappers } from "./calls/wrappers.ts";
import { hintsOf, withHint } from "./hints.ts";
import type { Rule } from "./rule.ts";
import {
  byAnnotation,
  couldNotCheck,
  firstVerdict,
  judgeCall,
  onlyRestriction,
  type Verdict,
} from "./verdicts.ts";

// Annotations by which an endpoint says that it holds a program to `tools`, and that every write's
// name has the marker. Any other endpoint may take the list and ignore it.
const HOLDS_TO_LIST = "toolpool/declaredTools";
const MARKS_WRITES = "toolpool/markedWrites";
// The pool's own tools. It holds what they call to the list as well.
const HELPERS = [...TOOLPOOL_WRAPPERS, "search_tools", "describe_tool", "read_result"];

const NOT_DECLARED =
  'tools_not_declared: Some tools are not allowed here, so a program must declare its own. Send it again with "tools": the exact name of each tool that it calls, or [] for none.';
const NOT_HELD =
  "tools_not_enforced: Some tools are not allowed here, and this program cannot be held to the tools that it declares, so it did not run. Call each tool on its own.";

/** A verdict for the program itself, and one for each tool that it declares. */
export async function judgeProgram(
  rules: readonly Rule[],
  call: RealCall,
  ctx: ApprovalContext,
  wrappers: Wrappers,
): Promise<Verdict[]> {
  const declared = declaredTools(call)?.filter((name) => !HELPERS.includes(name));
  const canBeHeld = ctx.toolAnnotations?.[HOLDS_TO_LIST] === true;
  const judged = [];
  for (const name of declared ?? []) {
    const tool = withoutMarker(name);
    const isOpaque = kindOfTool(tool, wrappers) !== "plain";
    const target = {
      published: name,
      tool,
      input: undefined,
      isOpaque,
      isOrdinary: describedAs(name, wrappers) === false,
    };
    for (const as of contextsFor(name, ctx)) {
      const verdict = await firstVerdict(rules, target, as, (rule) =>
        rule.judgeDeclared(target, call, as),
      );
      judged.push({ verdict, fallback: byAnnotation(as) });
    }
  }

  if (!canBeHeld || !declared) {
    return [
      ...(await judgeCall(rules, call, ctx)),
      ...judged.flatMap(({ verdict }) => onlyRestriction(verdict)),
      ...(await refuseIfAnyDenied(rules, call, ctx, canBeHeld ? NOT_DECLARED : NOT_HELD)),
    ];
  }
  // A program that declares no service's tool can change nothing, so it is judged as a read.
  if (declared.length === 0) return judgeCall(rules, call, withHint(ctx, true));

  const own = await firstVerdict(rules, call.listed, ctx, (rule) => rule.judgeListed(call, ctx));
  // A service's wrapper can call any of that service's tools.
  const hasWrapper = declared.some((name) => kindOfTool(name, wrappers) === "wrapper");
  return [
    ...onlyRestriction(own),
    // If a rule allows the program itself, that covers each declared tool that has no rule.
    ...judged.map(({ verdict, fallback }) => verdict ?? (own?.action === "allow" ? own : fallback)),
    ...(hasWrapper ? await refuseIfAnyDenied(rules, call, ctx, NOT_HELD) : []),
  ];
}

/** The context of a declared tool: as a read, as a write, or both when its name does not tell. */
function contextsFor(name: string | undefined, ctx: ApprovalContext): ApprovalContext[] {
  if (hintsOf(ctx).readOnlyHint) return [withHint(ctx, true)];
  if (name !== undefined && ctx.toolAnnotations?.[MARKS_WRITES] === true) {
    return [withHint(ctx, !isMarkedWrite(name))];
  }
  return [withHint(ctx, true), withHint(ctx, false)];
}

async function refuseIfAnyDenied(
  rules: readonly Rule[],
  call: RealCall,
  ctx: ApprovalContext,
  reason: string,
): Promise<Verdict[]> {
  for (const rule of rules) {
    try {
      for (const as of contextsFor(undefined, ctx)) {
        if (await rule.deniesSomeTool(call, as)) return [{ action: "deny", reason }];
      }
    } catch (error) {
      return [couldNotCheck(rule.subject, error)];
    }
  }
  return [];
}
