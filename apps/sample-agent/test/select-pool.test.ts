import { expect, test } from "vitest";
import { selectPool } from "../agent/lib/pool.ts";

const direct = (owner: string) => ({ type: "direct", id: `direct:${owner}` });

test.each([
  ["lead", undefined, "assistant"],
  ["lead", direct("lead"), "notes-lead"],
  ["oncall", direct("oncall"), "notes-oncall"],
  ["oncall", direct("lead"), "assistant"],
  ["lead", { type: "shared", id: "direct:lead" }, "assistant"],
  ["guest", direct("guest"), "lookup"],
  [undefined, direct("lead"), "lookup"],
])("%s in %j gets %s", (principalId, space, pool) => {
  const current = principalId ? { principalId, principalType: "user" } : null;
  expect(selectPool({ session: { auth: { current } }, conversation: { space } } as any)).toBe(pool);
});
