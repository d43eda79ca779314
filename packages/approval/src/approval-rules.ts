import type { ApprovalContext, ApprovalStatus } from "eve/tools/approval";
import { askOnce } from "./ask-once.ts";
import { invalid } from "./checks.ts";
import { gateWrites } from "./gate-writes.ts";
import { logFailure } from "./log-failure.ts";
import { approvalPrompt } from "./prompt.ts";
import { realCall } from "./real-call.ts";
import { type ApprovalRule, ruleMatcher } from "./rule.ts";

export interface RulesPolicy {
  (ctx: ApprovalContext): Promise<ApprovalStatus>;
  /** `approvalPrompt`, which the factories of `@toolpool/connections` pick up from here. */
  readonly prompt: typeof approvalPrompt;
}

/**
 * An eve approval policy, for a connection or the whole agent. The first rule that matches decides,
 * and `gateWrites` decides when none does.
 *
 * @example
 * approvalRules([
 *   { tool: "crm__delete_*", action: "deny", reason: "Customers are never deleted from chat." },
 *   { tool: "tickets__add_comment", action: "once" },
 * ]);
 */
export function approvalRules(rules: readonly ApprovalRule[]): RulesPolicy {
  if (!Array.isArray(rules)) throw invalid("approvalRules()", "takes a list of rules.");
  const compiled = rules.map((rule: ApprovalRule, index) => {
    const subject = `Approval rule ${index + 1}`;
    return { rule, index, subject, matches: ruleMatcher(rule, subject) };
  });

  async function policy(ctx: ApprovalContext): Promise<ApprovalStatus> {
    const call = realCall(ctx.toolName, ctx.toolInput);
    for (const { rule, index, subject, matches } of compiled) {
      try {
        if (!(await matches(call, ctx))) continue;
      } catch (error) {
        logFailure(subject, error);
        return {
          type: "denied",
          reason: `${subject} could not be checked, so the call did not run.`,
        };
      }
      if (rule.action === "deny") return { type: "denied", reason: rule.reason };
      if (rule.action === "once") return askOnce(ctx, call, index);
      return rule.action === "allow" ? "approved" : "user-approval";
    }
    return gateWrites(ctx);
  }
  return Object.assign(policy, { prompt: approvalPrompt });
}
