import { approvalPrompt, gateWrites } from "@toolpool/approval";
import { defineMcpClientConnection } from "eve/connections";
import { expect, test, vi } from "vitest";
import { poolConnection, tenantConnections } from "../src/index.ts";
import { evaluate, user } from "./evaluate.ts";

const base = { url: "https://pools.test", description: "Books." };
const define = (options: object) =>
  tenantConnections({
    tenant: ({ principalId }) => principalId,
    accounts: () => [{ id: "main" }],
    connection: () => poolConnection({ ...base, pool: "books" }),
    ...options,
  });
const connectionsOf = (tenant: string, accounts: unknown, options = {}) =>
  evaluate(define({ accounts: () => accounts, ...options }), { caller: user(tenant) });

test.each([
  ["no caller", null, "north"],
  ["an anonymous caller", { principalType: "anonymous" }, "north"],
  ["no tenant", user("ann"), undefined],
  ["an empty tenant", user("ann"), ""],
])("%s gets nothing, and causes no lookup", async (_name, caller, tenant) => {
  const accounts = vi.fn();
  expect(await evaluate(define({ tenant: () => tenant, accounts }), { caller })).toBeNull();
  expect(accounts).not.toHaveBeenCalled();
});

test("names are valid and distinct, and do not depend on the other accounts", async () => {
  const names = ["Café Zürich", "cafe_zurich", "日本", "9 lives", "x".repeat(200), "a__b", ""];
  const accounts = names.map((name, id) => ({ id: String(id), name }));
  for (const prefix of [undefined, "p".repeat(24)]) {
    const all = Object.keys(await connectionsOf("north", accounts, { prefix }));
    expect(all).toEqual(names.map(() => expect.stringMatching(/^[a-z][a-z\d-]{0,63}$/)));
    const fewer = await connectionsOf("north", accounts.slice(1), { prefix });
    expect(Object.keys(fewer)).toEqual(all.slice(1));
  }
});

test("the instanceKey is stable, and sets apart two tenants' accounts with one id", async () => {
  const keyOf = async (tenant: string, name: string) =>
    Object.values<any>(await connectionsOf(tenant, [{ id: "main", name }]))[0].instanceKey;
  expect(await keyOf("north", "Old")).toBe(await keyOf("north", "New"));
  expect(await keyOf("north", "Old")).not.toBe(await keyOf("south", "Old"));
});

test("only an account's known fields are kept", async () => {
  const connection = vi.fn((_account) => poolConnection(base));
  const row = { id: "1", name: null, metadata: { region: "eu" }, accessToken: "marked" };
  await connectionsOf("north", [row], { connection });
  expect(connection.mock.calls[0]?.[0]).toEqual({ id: "1", metadata: { region: "eu" } });
});

test("eve's own definition keeps its policy, and gets the prompt", async () => {
  const connection = () => defineMcpClientConnection({ ...base, approval: gateWrites });
  const [made] = Object.values<any>(await connectionsOf("north", [{ id: "1" }], { connection }));
  expect(await made.approval.request({})).toBe("user-approval");
  expect(made.approval.prompt).toBe(approvalPrompt);
});

test.each<[unknown, object, RegExp]>([
  [undefined, {}, /must give a list/],
  [[{ name: "a" }], {}, /needs an "id"/],
  [[{ id: 7 }], {}, /"id" must be a string/],
  [[{ id: "a" }, { id: "a" }], {}, /Two accounts/],
  [[{ id: "a", url: "https://u:marked@a.test" }], {}, /no user name or password/],
  [[{ id: "a", metadata: { apiKey: "marked" } }], {}, /looks like a credential/],
  [[{ id: "a", metadata: { more: { a: "marked" } } }], {}, /a string, a number/],
  [[{ id: "a" }], { tenant: () => ["a", "b"] }, /one string/],
  [[{ id: "a" }], { connection: () => poolConnection({ ...base, pool: () => "a" }) }, /named pool/],
])("the accounts %j with %j fail the turn", async (accounts, options, message) => {
  const error = await connectionsOf("north", accounts, options).catch((error: Error) => error);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain("marked");
});

test.each([
  [{ prefix: "my_crm" }, /"prefix" must/],
  [{ tenant: "north" }, /"tenant" must be a function/],
  [{ gateWrites: true }, /not an option/],
])("%j is refused at once", (options, message) => {
  expect(() => define(options)).toThrow(message);
});
