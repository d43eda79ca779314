import { randomUUID } from "node:crypto";
import { fail, tool } from "@fixtures/services";
import { startVercel } from "@fixtures/vercel";
import { connectToken } from "@toolpool/auth-connect";
import { afterAll, expect, test, vi } from "vitest";
import { codeOf, serve, service } from "./setup.ts";

const vercel = await startVercel({ intercept: true });
const { connect } = vercel;
afterAll(() => vercel.close());

const type = "github_app_installation";

/** A pool over a service that notes the repository of each call, and what its token reaches. */
async function poolOverRepositories(sdk: "v1" | "v2" = "v2") {
  vi.stubEnv("VERCEL_OIDC_TOKEN", await vercel.oidcToken());
  const connector = `github/${randomUUID()}`;
  connect.connectors.set(connector, {});
  const seen: string[] = [];
  const github = await service({
    sdk,
    tools: [tool("get", { readOnly: true }), tool("close")],
    intercept({ headers, method, params }: any) {
      const reach: any = connect.verify(connector, headers.authorization)
        ?.authorizationDetails?.[0];
      if (!reach) return fail(401);
      if (method !== "tools/call") return undefined;
      seen.push(
        `${params.name} ${params.arguments.repo}: ${reach.permissions} ${reach.repositories}`,
      );
      return undefined;
    },
  });
  const auth = connectToken({
    connector,
    authorizationDetails: [{ type, permissions: "read" }],
    write: { authorizationDetails: [{ type, permissions: "write" }] },
    narrow: (call) => ({ authorizationDetails: [{ type, repositories: [call.arguments.repo] }] }),
  });
  const client = await (await serve({ github: { url: github.url, auth } })).connect();
  const billed = () => connect.tokenRequests.filter((each) => each.connector === connector).length;
  return { client, seen, billed };
}

test.each(["v1", "v2"] as const)(
  "on SDK %s, concurrent calls each carry their own token",
  async (sdk) => {
    const { client, seen, billed } = await poolOverRepositories(sdk);
    await Promise.all([
      ...["web", "api", "web"].map((repo) => client.call("github__get", { repo })),
      client.call("github__write__close", { repo: "web" }),
    ]);
    expect(seen.sort()).toEqual([
      "close web: write web",
      "get api: read api",
      "get web: read web",
      "get web: read web",
    ]);
    // With the listing's.
    expect(billed()).toBe(4);
  },
);

test("a refused token is replaced by one that is as narrow", async () => {
  const { client, seen } = await poolOverRepositories();
  await client.call("github__get", { repo: "web" });
  connect.tokens.clear();
  expect(codeOf(await client.call("github__get", { repo: "web" }))).toBe("no error");
  expect(seen).toEqual(["get web: read web", "get web: read web"]);
});

test("calls that name no repository are told so, run nothing, and hold up no other", async () => {
  const { client, seen } = await poolOverRepositories();
  for (let round = 0; round < 10; round += 1) {
    expect((await client.call("github__write__close", { repo: "*" })).content[0].text).toMatch(
      /^call_not_allowed: .*must name a repository/,
    );
  }
  await client.call("github__get", { repo: "web" });
  expect(seen).toEqual(["get web: read web"]);
});
