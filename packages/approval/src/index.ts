export { approvalRules, type RulesOptions, type RulesPolicy } from "./approval-rules.ts";
export { type ApproversOptions, approvers } from "./approvers.ts";
export { gateWrites } from "./gate-writes.ts";
export { approvalPrompt } from "./prompt/prompt.ts";
export type { ApprovalRule } from "./rule.ts";
export type { PrincipalMatch, Who } from "./who.ts";
