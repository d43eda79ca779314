import { httpBasic, vercelOidc } from "eve/channels/auth";
import type { DynamicContext } from "eve/connections";
import { usesVercel } from "./mode.ts";

type Caller = NonNullable<DynamicContext["session"]["auth"]["current"]>;

const STAFF = usesVercel
  ? (process.env.SAMPLE_STAFF ?? "").split(",").map((id) => id.trim())
  : ["lead", "oncall"];

/**
 * Stands in for your own sign-in: three accounts that share the password in SAMPLE_PASSWORD or,
 * with no secret, whoever has one of this Vercel project's OIDC tokens.
 */
export const signIn = usesVercel
  ? [vercelOidc()]
  : [...STAFF, "guest"].map((username) =>
      httpBasic({ username, password: process.env.SAMPLE_PASSWORD ?? "" }),
    );

export function isStaff(caller: Caller | null): caller is Caller {
  // The developer in eve's terminal UI counts as staff.
  return (
    caller !== null && (caller.principalType === "local-dev" || STAFF.includes(caller.principalId))
  );
}

export function directSpaceId(caller: Caller): string {
  return `direct:${caller.principalId}`;
}
