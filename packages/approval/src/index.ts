export { approvalRules, type RulesPolicy } from "./approval-rules.ts";
export { type ApproversOptions, approvers } from "./approvers.ts";
export { gateWrites } from "./gate-writes.ts";
export { approvalPrompt } from "./prompt.ts";
export type { ApprovalRule } from "./rule.ts";
export type { PrincipalMatch, Who } from "./who.ts";
