import type { ApprovalContext, ApprovalStatus } from "eve/tools/approval";

/**
 * An eve approval policy that asks a person before any tool not annotated `readOnlyHint: true`.
 *
 * @example
 * defineMcpClientConnection({ url, description, approval: gateWrites });
 */
export function gateWrites({
  toolAnnotations,
}: Pick<ApprovalContext, "toolAnnotations">): ApprovalStatus {
  return toolAnnotations?.readOnlyHint === true ? "not-applicable" : "user-approval";
}
