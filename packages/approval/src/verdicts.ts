import type { ApprovalContext } from "eve/tools/approval";
import type { OnceKey } from "./ask-once.ts";
import { looksLikeWrapper } from "./calls/looks-like-wrapper.ts";
import { isQualifiedRead } from "./calls/names.ts";
import { isToolpoolWrapper, type RealCall } from "./calls/real-call.ts";
import type { Target } from "./calls/wrappers.ts";
import { hintsOf, withHint } from "./hints.ts";
import { logFailure } from "./log-failure.ts";
import type { Action, Rule } from "./rule.ts";

/** The answer for one tool that a call reaches. `pass` is a read that no rule speaks of. */
export type Verdict =
  | { readonly action: "pass" | "allow" | "ask" }
  | { readonly action: "once"; readonly key: OnceKey }
  | { readonly action: "deny"; readonly reason: string };

/** The verdict of the first rule that has one. A rule that throws denies. */
export async function firstVerdict(
  rules: readonly Rule[],
  target: Target,
  ctx: ApprovalContext,
  judge: (rule: Rule) => Promise<Action | undefined>,
): Promise<Verdict | undefined> {
  let mayAsk = false;
  for (const rule of rules) {
    let action: Action | undefined;
    try {
      action = await judge(rule);
    } catch (error) {
      return couldNotCheck(rule.subject, error);
    }
    if (action === "deny") return { action, reason: rule.reason ?? "" };
    if (action === undefined) continue;
    if (action === "may_ask") {
      mayAsk = true;
      continue;
    }
    if (mayAsk) break;
    if (action === "once") {
      // The next call of a wrapper or a program may run another tool.
      if (target.isOpaque || looksLikeWrapper(target)) return { action: "ask" };
      return { action, key: [rule.index, target.published, hintsOf(ctx).readOnlyHint] };
    }
    return { action };
  }
  return mayAsk ? { action: "ask" } : undefined;
}

export function couldNotCheck(subject: string, error: unknown): Verdict {
  logFailure(subject, error);
  return { action: "deny", reason: `${subject} could not be checked, so the call did not run.` };
}

/** What `gateWrites` says. */
export function byAnnotation(ctx: ApprovalContext): Verdict {
  return { action: hintsOf(ctx).readOnlyHint ? "pass" : "ask" };
}

/** For a tool that might run: its rule can deny the call or ask about it, but never allow it. */
export function onlyRestriction(verdict: Verdict | undefined): Verdict[] {
  if (verdict?.action === "once") return [{ action: "ask" }];
  return denyOrAsk(verdict);
}

function denyOrAsk(verdict: Verdict | undefined): Verdict[] {
  return verdict?.action === "deny" || verdict?.action === "ask" ? [verdict] : [];
}

/** A verdict for each tool that a call runs, or may run. */
export async function judgeCall(
  rules: readonly Rule[],
  call: RealCall,
  ctx: ApprovalContext,
): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (const target of call.targets)
    verdicts.push(...(await judgeTarget(rules, target, call, ctx)));
  for (const target of call.possible) {
    const verdict = await firstVerdict(rules, target, ctx, (rule) => rule.judge(target, call, ctx));
    verdicts.push(...onlyRestriction(verdict));
  }
  // A pool's `call_write_tool` runs a read too, which must not escape the rules about reads.
  if (isToolpoolWrapper(call.listed) && !hintsOf(ctx).readOnlyHint) {
    for (const target of [...call.targets, ...call.possible]) {
      if (!isQualifiedRead(target.published)) continue;
      const as = withHint(ctx, true);
      const verdict = await firstVerdict(rules, target, as, (rule) => rule.judge(target, call, as));
      verdicts.push(...denyOrAsk(verdict));
    }
  }
  return verdicts;
}

async function judgeTarget(
  rules: readonly Rule[],
  target: Target,
  call: RealCall,
  ctx: ApprovalContext,
): Promise<Verdict[]> {
  let isByWrapper = false;
  const first = await firstVerdict(rules, target, ctx, async (rule) => {
    const ofTool = await rule.judge(target, call, ctx);
    if (ofTool || target === call.listed) return ofTool;
    const ofWrapper = await rule.judgeListed(call, ctx);
    isByWrapper ||= ofWrapper !== undefined;
    return ofWrapper;
  });
  const verdict = first ?? byAnnotation(ctx);
  if (!isByWrapper) return [verdict];

  // A rule that names the wrapper must not hide a later one that is written for the tool inside.
  const inner = await firstVerdict(rules, target, ctx, async (rule) => {
    const action = await rule.judge(target, call, ctx);
    return action && rule.isCatchAll ? "allow" : action;
  });
  return [verdict, ...denyOrAsk(inner)];
}
