import { inspect } from "node:util";
import { expect, test } from "vitest";
import { connectToken } from "../src/index.ts";
import { connectUser } from "../src/user.ts";
import { newConnector, tokenRequests, vercel } from "./setup.ts";

const type = "github_app_installation";
const installation = { type, org: "acme", permissions: ["issues:read", "contents:read"] };
const toRepository = ({ arguments: { repo } }: any) => ({
  authorizationDetails: [{ type, repositories: [repo] }],
});
const callOn = (repo: unknown, access = "read"): any => ({
  access,
  call: { tool: "get_issue", arguments: { repo } },
});
const issued = ({ token }: { token: string }): any => vercel.connect.tokens.get(token);

function github(options = {}) {
  const limit = { connector: newConnector(), authorizationDetails: [installation] };
  return connectToken({ ...limit, narrow: toRepository, ...options });
}

test("a call's token reaches its one repository, and keeps the other limits", async () => {
  const auth = github({ write: { authorizationDetails: [{ type, permissions: "issues:write" }] } });
  expect(issued(await auth.getToken(callOn("web"))).authorizationDetails).toEqual([
    { ...installation, repositories: ["web"] },
  ]);
  expect(issued(await auth.getToken(callOn("web", "write"))).authorizationDetails).toEqual([
    { type, permissions: "issues:write", repositories: ["web"] },
  ]);
  expect(issued(await auth.getToken({ access: "read" })).authorizationDetails).toEqual([
    installation,
  ]);
});

test("the cache keeps such tokens apart, and a 401 evicts only the call's own", async () => {
  const auth = github();
  const tokens = () =>
    Promise.all(["web", "api", "web"].map(async (r) => (await auth.getToken(callOn(r))).token));
  const [web, api, again] = await tokens();
  expect(again).toBe(web);
  expect(api).not.toBe(web);
  await auth.evict(callOn("web"));
  const after = await tokens();
  expect(after[0]).not.toBe(web);
  expect(after[1]).toBe(api);
  expect(tokenRequests).toHaveLength(3);

  await auth.revoke();
  expect(await tokens()).not.toContain(api);
});

test.each([
  undefined,
  null,
  7,
  "",
  "*",
  "other/marked",
  "web,marked",
  "a b",
  ["web"],
  "x".repeat(101),
])("the argument %j gets no token", async (repo) => {
  const error = await github()
    .getToken(callOn(repo))
    .catch((error) => error);
  expect(error.code).toBe("call_not_allowed");
  expect(error.message).not.toContain("marked");
  expect(tokenRequests).toEqual([]);
});

const payment = { type: "payment", actions: ["read", "send"], account: "a1" };
const limit = {
  scopes: ["a", "b"],
  resources: ["https://crm.test/teams/1"],
  authorizationDetails: [{ ...installation, repositories: ["web", "api"] }, payment],
};
const asking = (narrow: () => any, options: object = limit) =>
  connectToken({ connector: newConnector(), ...options, narrow }).getToken(callOn("web"));

test.each<[object, object]>([
  [{}, {}],
  [{ scopes: ["b", "a", "b"] }, { scopes: ["a", "b"] }],
  [{ scopes: ["b"] }, { scopes: ["b"] }],
  [{ resources: ["https://crm.test/teams/1/7"] }, { resources: ["https://crm.test/teams/1/7"] }],
  [
    { authorizationDetails: [{ type: "payment", actions: ["read"] }] },
    { authorizationDetails: [limit.authorizationDetails[0], { ...payment, actions: ["read"] }] },
  ],
  [
    { authorizationDetails: [{ type, repositories: "api", permissions: "issues:read" }] },
    {
      authorizationDetails: [
        payment,
        { type, org: "acme", repositories: ["api"], permissions: ["issues:read"] },
      ],
    },
  ],
])("%j is within the limit", async (wanted, sent) => {
  await asking(() => wanted);
  expect(tokenRequests).toMatchObject([{ ...limit, ...sent }]);
});

test.each<unknown>([
  undefined,
  null,
  true,
  [[]],
  { scope: ["a"] },
  { installationId: "other" },
  { scopes: undefined },
  { scopes: [] },
  { scopes: "a" },
  { scopes: ["a", "admin"] },
  { scopes: ["*"] },
  { resources: ["https://crm.test/teams/12"] },
  { resources: ["https://crm.test/teams/1/../2"] },
  { resources: ["https://crm.test/teams/1/..%2F2"] },
  { resources: ["https://crm.test/teams/1/*"] },
  { authorizationDetails: [] },
  { authorizationDetails: [null] },
  { authorizationDetails: [{ type: "other" }] },
  { authorizationDetails: [{ type, org: "other" }] },
  { authorizationDetails: [{ type, repositories: [] }] },
  { authorizationDetails: [{ type, repositories: undefined }] },
  { authorizationDetails: [{ type, repositories: ["secrets"] }] },
  { authorizationDetails: [{ type, permissions: ["issues:write"] }] },
  { authorizationDetails: [{ type: "payment", account: "a2" }] },
  { authorizationDetails: [{ type: "payment", locations: ["elsewhere"] }] },
])("%j is refused before Connect is asked", async (wanted) => {
  await expect(asking(() => wanted)).rejects.toMatchObject({ code: "call_not_allowed" });
  expect(tokenRequests).toEqual([]);
});

test("with no limit, only repositories can be named: anything else may exceed the defaults", async () => {
  for (const wanted of [
    { scopes: ["a"] },
    { resources: ["https://crm.test/"] },
    { authorizationDetails: [{ type, org: "acme" }] },
    { authorizationDetails: [{ type, permissions: ["issues:read"] }] },
  ]) {
    await expect(asking(() => wanted, {})).rejects.toMatchObject({ code: "call_not_allowed" });
  }
  const authorizationDetails = [{ type, repositories: ["web"] }];
  await asking(() => ({ authorizationDetails }), {});
  expect(tokenRequests).toMatchObject([{ authorizationDetails }]);
});

test("a function that throws or is async refuses the call, and its text stays behind", async () => {
  const fail = () => {
    throw new Error("marked");
  };
  for (const [narrow, message] of [
    [fail, /threw/],
    [async () => fail(), /must not be async/],
  ] as const) {
    const error = await asking(narrow).catch((error) => error);
    expect(error.message).toMatch(message);
    expect(inspect(error)).not.toContain("marked");
  }
  expect(() => github({ narrow: {} })).toThrow(/must be a function/);
});

test("a caller that does not name the call never gets the wide token", async () => {
  const fromEve = { principal: { type: "app" }, connection: { url: "https://github.test" } };
  for (const request of [undefined, fromEve, { access: "write" } as const]) {
    await expect(github().getToken(request)).rejects.toMatchObject({ code: "call_unknown" });
  }
  expect(tokenRequests).toEqual([]);
});

test("a person consents once to the limit, and each call gets its part", async () => {
  const auth: any = connectUser({
    connector: newConnector(),
    scopes: ["read", "write"],
    narrow: ({ access }) => ({ scopes: [access] }),
  });
  const principal = { type: "user", id: "a", issuer: "idp" };
  const [forRead] = auth.forCall({ tool: "list", arguments: {} });
  const { challenge } = await forRead.startAuthorization({
    principal,
    callbackUrl: "https://a.test",
  });
  await fetch(challenge.url, { redirect: "manual" });
  expect(vercel.connect.signInRequests.at(-1)?.scopes).toEqual(["read", "write"]);
  // eve runs the paused call with this token.
  expect(issued(await forRead.completeAuthorization({ principal })).scopes).toEqual(["read"]);
  expect(issued(await auth.getToken({ principal, ...callOn("web", "write") }))).toMatchObject({
    subject: principal,
    scopes: ["write"],
  });
});
