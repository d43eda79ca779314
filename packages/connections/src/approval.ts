import { approvalPrompt, gateWrites, type RulesPolicy } from "@toolpool/approval";
import {
  type Approval,
  type ApprovalConfiguration,
  type ApprovalPolicy,
  never,
} from "eve/tools/approval";
import { PoolConfigError } from "./errors.ts";
import { checkFlag } from "./option-names.ts";

export interface ApprovalOptions {
  /** Asks before any tool whose `readOnlyHint` is not `true`. An explicit `approval` wins. */
  readonly gateWrites?: boolean;
  /** `approvalRules([...])`, or any other eve policy. */
  readonly approval?: Approval;
}

export function resolveApproval(options: ApprovalOptions): Approval {
  const isGated = checkFlag(options.gateWrites, "gateWrites");
  const approval = options.approval ?? (isGated ? gateWrites : never());
  const parts = partsOf(approval);
  if (typeof parts.request !== "function") {
    throw new PoolConfigError(
      "invalid_option",
      '"approval" must be a policy, such as approvalRules([...]), or { request, prompt?, response? }.',
    );
  }
  // Our own policies come with our prompt. Any other is passed on as it is.
  const ours =
    parts.request === gateWrites ? approvalPrompt : (parts.request as Partial<RulesPolicy>).prompt;
  return ours ? { ...parts, prompt: parts.prompt ?? ours } : approval;
}

export function partsOf(approval: Approval): ApprovalConfiguration {
  return typeof approval === "function" ? { request: approval } : approval;
}

/** The same approval, with something around its request policy. */
export function wrapRequest(
  approval: Approval,
  wrap: (request: ApprovalPolicy) => ApprovalPolicy,
): Approval {
  if (typeof approval === "function") return wrap(approval);
  return { ...approval, request: wrap(approval.request) };
}
