import type { DynamicContext } from "eve/connections";
import { interactions } from "eve/events";
import { PoolConfigError } from "../errors.ts";
import { checkFlag } from "../option-names.ts";

export interface AsUserOptions {
  /**
   * Tells a Toolpool server who is asking, so that its services run on that person's own grant.
   * eve asks the person to sign in to a service when a call needs it.
   */
  readonly asUser?: boolean;
}

export function resolveAsUser(
  options: AsUserOptions & { readonly forwardPrincipal?: boolean },
): boolean {
  const asUser = checkFlag(options.asUser, "asUser");
  if (asUser && options.forwardPrincipal === false) {
    throw new PoolConfigError(
      "invalid_option",
      '"asUser" forwards the caller, so it cannot go with "forwardPrincipal: false". Remove one of the two.',
    );
  }
  return asUser;
}

/** The session's latest completed sign-in. What was fetched before it may lack a service. */
export function lastSignIn({ view }: DynamicContext): string | null {
  const signIn = interactions(view).findLast(
    ({ request, outcome }) => request.kind === "sign-in" && outcome === "accepted",
  );
  return signIn?.interactionId ?? null;
}
