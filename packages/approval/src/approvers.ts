import type { ApprovalResponsePolicy } from "eve/tools/approval";
import { checkKeys, invalid } from "./checks.ts";
import { logFailure } from "./log-failure.ts";
import { identityOf, type Who, whoMatcher } from "./who.ts";

export interface ApproversOptions {
  /** Nobody approves their own call, even if they are an approver. */
  readonly excludeRequester?: boolean;
}

/**
 * An eve `response` policy: who may answer an approval. A requester can always deny their own.
 *
 * @example
 * approval: {
 *   request: gateWrites,
 *   response: approvers({ attributes: { role: "manager" } }, { excludeRequester: true }),
 * }
 */
export function approvers(who: Who, options: ApproversOptions = {}): ApprovalResponsePolicy {
  const isApprover = whoMatcher(who, "approvers(): the first argument");
  checkKeys(options, ["excludeRequester"], "approvers(): the second argument");
  const { excludeRequester = false } = options;
  if (typeof excludeRequester !== "boolean") {
    throw invalid('approvers(): "excludeRequester"', "must be true or false.");
  }

  return async ({ request: { principal: requester }, response: { principal, decision } }) => {
    if (decision === "deny" && requester && identityOf(requester) === identityOf(principal)) {
      return { status: "allowed" };
    }
    // Only the ids are compared, so that a requester cannot approve by signing in another way.
    if (excludeRequester && requester?.principalId === principal.principalId) {
      return { status: "rejected", reason: "You asked for this, so someone else must approve it." };
    }
    try {
      if (await isApprover(principal)) return { status: "allowed" };
      return { status: "rejected", reason: "You are not an approver for this call." };
    } catch (error) {
      logFailure("approvers()", error);
      return { status: "rejected", reason: "The approvers could not be checked. Try again." };
    }
  };
}
