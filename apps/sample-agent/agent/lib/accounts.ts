import { httpBasic } from "eve/channels/auth";
import type { DynamicContext } from "eve/connections";

type Caller = NonNullable<DynamicContext["session"]["auth"]["current"]>;

const STAFF = ["lead", "oncall"];

/** Stands in for your own sign-in: three accounts that share the password in SAMPLE_PASSWORD. */
export const signIn = [...STAFF, "guest"].map((username) =>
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
