import { ASK_POOL, PLANNER, type WithPool } from "@internal/helpers";
import type { ApprovalContext, ApprovalStatus } from "eve/tools/approval";
import { askOnce } from "./ask-once.ts";
import { realCall } from "./calls/real-call.ts";
import { checkWrappers, type Wrappers } from "./calls/wrappers.ts";
import { checkKeys, invalid } from "./checks.ts";
import { judgeProgram } from "./judge-program.ts";
import { leaveAgentRules } from "./plans/agent-rules.ts";
import { judgePlan } from "./plans/judge-plan.ts";
import { stepJudge } from "./plans/judge-steps.ts";
import { approvalPrompt, promptThrough } from "./prompt/prompt.ts";
import { type ApprovalRule, compileRule, type Situation } from "./rule.ts";
import {
  couldNotCheck,
  firstVerdict,
  judgeCall,
  judgeUnknown,
  TOO_DEEP,
  type Verdict,
} from "./verdicts.ts";

export interface RulesPolicy {
  (ctx: ApprovalContext): Promise<ApprovalStatus>;
  /** The prompt that knows the same wrappers. The factories of `@toolpool/connections` use it. */
  readonly prompt: typeof approvalPrompt;
}

export interface RulesOptions {
  /**
   * How to read other gateways' wrappers. Toolpool's and Connecta's are known.
   * - If a wrapper holds several calls, each is judged, and the strictest answer wins.
   * - If a call cannot be read for sure, `deny` and `ask` hold for each name in it, `once` asks
   *   every time, and an `allow` by wildcard covers it only if it is a read.
   * - `once` also asks every time for a tool that looks like a wrapper. `false` says that it is
   *   none.
   * - If the first rule to match names the wrapper, a later `deny` or `ask` about the tool inside,
   *   or about its input, still holds.
   */
  readonly wrappers?: Wrappers;
}

const NOT_CHECKED =
  "check_failed: Some tools are not allowed here, and the pool could not be asked what this call would run, so it did not run. Try it again.";

/**
 * An eve approval policy, for a connection or the whole agent. The first rule that matches decides,
 * and `gateWrites` decides when none does. For a call that runs several tools, the strictest wins.
 *
 * As the whole agent's policy, it is not told which pool a selector chose, so its `once` covers all
 * of that connection's pools. It can deny a program before its rehearsal, and its `ask` holds back
 * a read there. The prompt and the approvers are the connection's if that asks too, and otherwise
 * eve's.
 *
 * @example
 * approvalRules([
 *   { tool: "crm__delete_*", action: "deny", reason: "Customers are never deleted from chat." },
 *   { tool: "tickets__add_comment", action: "once" },
 * ]);
 */
export function approvalRules(
  rules: readonly ApprovalRule[],
  options: RulesOptions = {},
): RulesPolicy {
  if (!Array.isArray(rules)) throw invalid("approvalRules()", "takes a list of rules.");
  const compiled = rules.map(compileRule);
  const atBest = rules.flatMap(withBestInput).map(compileRule);
  checkKeys(options, ["wrappers"], "approvalRules(): the second argument");
  const { wrappers = {} } = options;
  checkWrappers(wrappers, 'approvalRules(): "wrappers"');

  async function judge(ctx: ApprovalContext & WithPool): Promise<Verdict[]> {
    const answer = await ctx[ASK_POOL]?.();
    let call: Situation;
    try {
      call = { ...realCall(ctx, wrappers, answer === "failed" ? undefined : answer), ctx };
    } catch (error) {
      return [couldNotCheck("A wrapper", error)];
    }
    if (call.isTooDeep) return [TOO_DEEP];
    if (call.program && !ctx[ASK_POOL])
      leaveAgentRules(ctx, stepJudge(compiled, call, undefined, wrappers));
    const verdicts = await (call.program
      ? judgeProgram(compiled, call, call.program, wrappers)
      : judgeCall(compiled, call));
    if (answer === "failed") {
      return [...(await judgeUnknown(compiled, call, NOT_CHECKED)), ...verdicts];
    }
    const planner = ctx[PLANNER];
    if (!planner || !answer || !(planner.kept || (await needsPlan(call, verdicts))))
      return verdicts;
    const declared = (answer.tools ?? []).map((tool) => ({ ...tool, arguments: {} }));
    return (await judgePlan(compiled, call, planner, { declared, wrappers })) ?? verdicts;
  }

  /** Not a program that may run whatever it does, nor one that declares a tool which is always denied. */
  async function needsPlan(call: Situation, verdicts: Verdict[]): Promise<boolean> {
    const { program, listed } = call;
    if (!program || listed.hints.readOnlyHint) return false;
    if (verdicts.every(({ action }) => action === "pass" || action === "allow")) return false;
    for (const target of program.declared ?? []) {
      const verdict = await firstVerdict(atBest, target, (rule) => rule.judge(target, call));
      if (verdict?.action === "deny") return false;
    }
    return true;
  }

  const policy = async (ctx: ApprovalContext) => strictest(await judge(ctx), ctx);
  const prompt = options.wrappers ? promptThrough(wrappers) : approvalPrompt;
  return Object.assign(policy, { prompt });
}

/** A rule as it is for a call with the most welcome arguments. */
function withBestInput({ input, ...rule }: ApprovalRule): ApprovalRule[] {
  return input === undefined || rule.action !== "deny" ? [rule] : [];
}

async function strictest(verdicts: Verdict[], ctx: ApprovalContext): Promise<ApprovalStatus> {
  const denial = verdicts.find((verdict) => verdict.action === "deny");
  if (denial) return { type: "denied", reason: denial.reason };
  if (verdicts.some(({ action }) => action === "ask")) return "user-approval";
  const onceKeys = verdicts.flatMap((verdict) => (verdict.action === "once" ? [verdict.key] : []));
  if (onceKeys.length > 0) return askOnce(ctx, onceKeys);
  return verdicts.some(({ action }) => action === "allow") ? "approved" : "not-applicable";
}
