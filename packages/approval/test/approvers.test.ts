import { expect, test, vi } from "vitest";
import { approvers } from "../src/index.ts";
import { user } from "./context.ts";

const max = user("max", { role: "manager" });
const mia = user("mia", { role: "manager" });
const ann = user("ann");
const managers = { attributes: { role: "manager" } };

async function mayAnswer(policy: any, requester: unknown, principal: object, decision = "approve") {
  const context = { request: { principal: requester }, response: { principal, decision } };
  return (await policy(context)).status === "allowed";
}

test.each([managers, { id: ["max", "mia"] }])("only %j can approve", async (who) => {
  const policy = approvers(who);
  expect(await mayAnswer(policy, ann, max)).toBe(true);
  expect(await mayAnswer(policy, max, max)).toBe(true);
  expect(await mayAnswer(policy, null, max)).toBe(true);
  expect(await mayAnswer(policy, ann, ann)).toBe(false);
});

test("excludeRequester needs a second person, however the first signs in", async () => {
  const policy = approvers(managers, { excludeRequester: true });
  expect(await mayAnswer(policy, max, mia)).toBe(true);
  expect(await mayAnswer(policy, max, max)).toBe(false);
  expect(await mayAnswer(policy, max, { ...max, authenticator: "basic" })).toBe(false);
});

test("the requester and approvers can deny, and nobody else", async () => {
  const policy = approvers(managers, { excludeRequester: true });
  expect(await mayAnswer(policy, ann, ann, "deny")).toBe(true);
  expect(await mayAnswer(policy, ann, mia, "deny")).toBe(true);
  expect(await mayAnswer(policy, ann, user("bob"), "deny")).toBe(false);
  expect(await mayAnswer(policy, ann, { ...ann, issuer: "other" }, "deny")).toBe(false);
});

test("a lookup that fails approves nothing", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const policy = approvers(() => Promise.reject(new Error("down")));
  expect(await mayAnswer(policy, ann, max)).toBe(false);
});

test.each<[any, any, RegExp]>([
  [[], {}, /matches nobody/],
  [{ id: undefined }, {}, /undefined "id"/],
  [{ attributes: { role: undefined } }, {}, /attributes\.role must be/],
  [{ role: "manager" }, {}, /has "role"/],
  [managers, { notRequester: true }, /has "notRequester"/],
  [managers, { excludeRequester: "yes" }, /true or false/],
])("approvers(%j, %j) is refused at once", (who, options, message) => {
  expect(() => approvers(who, options)).toThrow(message);
});
