import { walkSignIn } from "@fixtures/identity-provider";
import {
  Client,
  discoverOAuthProtectedResourceMetadata,
  extractWWWAuthenticateParams,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { describe, expect, onTestFinished, test } from "vitest";
import { TOKEN } from "../setup.ts";
import { as, deploy, notesPool } from "./setup.ts";

async function host(url: string, mode: "auto" | "legacy", elicitation?: object) {
  const client = new Client(
    { name: "desktop", version: "1" },
    { versionNegotiation: { mode }, capabilities: { elicitation } as any },
  );
  const headers = { authorization: `Bearer ${TOKEN}`, ...as("ada") };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/agent/main`), { requestInit: { headers } }),
  );
  onTestFinished(() => client.close());
  return Object.assign(client, {
    call: (name: string): Promise<any> => client.callTool({ name, arguments: {} }),
  });
}

describe("URL elicitation", () => {
  test("gives a 2026 host the link, and the call waits for the sign-in and runs once", async () => {
    const { pool, notes } = await notesPool({ replicas: 2 });
    const client = await host(pool.url, "auto", { url: {} });
    const walks: Promise<unknown>[] = [];
    client.setRequestHandler("elicitation/create", ({ params }: any) => {
      // As a real host does, it answers before the person has signed in.
      walks.push(walkSignIn(params.url, { account: "ada" }));
      return { action: "accept" };
    });
    expect((await client.call("notes__write__add_note")).structuredContent).toEqual({
      account: "ada",
    });
    expect([(await Promise.all(walks)).length, notes.calls.length]).toEqual([1, 1]);
  });

  test.each(["decline", "accept"] as const)(
    "that ends in a refusal after %s is not repeated",
    async (action) => {
      const { pool } = await notesPool();
      const client = await host(pool.url, "auto", { url: {} });
      let asked = 0;
      client.setRequestHandler("elicitation/create", async ({ params }: any) => {
        asked += 1;
        if (action === "accept") await walkSignIn(params.url);
        return { action };
      });
      expect((await client.call("notes__whoami")).content[0].text).toMatch(/^sign_in_required/);
      expect(asked).toBe(1);
    },
  );

  test("gives a 2025 host the link in error -32042, from any replica", async () => {
    const { pool } = await notesPool({ replicas: 2 });
    const client = await host(pool.url, "legacy", { url: {} });
    const error = await client.call("notes__whoami").catch((error) => error);
    expect(error).toMatchObject({
      code: -32042,
      message: expect.not.stringContaining("/sign-in/"),
    });
    await walkSignIn(error.data.elicitations[0].url, { account: "ada" });
    expect((await client.call("notes__whoami")).structuredContent).toEqual({ account: "ada" });
  });

  test.each(["auto", "legacy"] as const)(
    "is not for a host that has only forms (%s)",
    async (mode) => {
      const { pool } = await notesPool();
      const result = await (await host(pool.url, mode, { form: {} })).call("notes__whoami");
      expect(result.content[0].text).toMatch(/^sign_in_required/);
      expect(JSON.stringify(result)).not.toContain("/sign-in/");
    },
  );
});

test("a pool with an oidc agent says where to get a token, and no other pool does", async () => {
  // No token is checked here, so no key is fetched.
  const oidc = (issuer: string, more: object) => ({
    oidc: { issuer, audience: "pools", jwksUrl: `${issuer}/keys`, claims: { team: "a" }, ...more },
  });
  const pool = await deploy(
    { notes: { disabled: true } },
    {
      agents: {
        ci: oidc("https://ci.test", {}),
        staff: oidc("https://login.test", { userClaim: "sub" }),
      },
      pools: {
        main: { servers: ["notes"], agents: ["ci", "staff"] },
        other: { servers: ["notes"], agents: [] },
      },
    },
  );
  const challengeOf = async (name: string) =>
    extractWWWAuthenticateParams(await fetch(`${pool.url}/agent/${name}`, { method: "POST" }));
  const { resourceMetadataUrl } = await challengeOf("main");
  expect(resourceMetadataUrl?.href).toBe(
    `${pool.url}/.well-known/oauth-protected-resource/agent/main`,
  );
  expect(await discoverOAuthProtectedResourceMetadata(`${pool.url}/agent/main`)).toMatchObject({
    resource: `${pool.url}/agent/main`,
    authorization_servers: ["https://login.test", "https://ci.test"],
  });
  for (const name of ["other", "absent"]) {
    expect((await challengeOf(name)).resourceMetadataUrl).toBeUndefined();
    await expect(
      discoverOAuthProtectedResourceMetadata(`${pool.url}/agent/${name}`),
    ).rejects.toThrow("does not implement");
  }
});

test("a link is never made from a Host that is not loopback", async () => {
  const { pool } = await notesPool();
  const request = () =>
    new Request("https://pools.test/agent/main/sign-in", {
      method: "POST",
      headers: { authorization: `Bearer ${TOKEN}`, ...as("ada") },
      body: '{"service":"notes"}',
    });
  expect(await (await pool.handle(request())).text()).toContain("publicUrl");
  await pool.restart({ publicUrl: "https://pools.test", allowedHosts: [] });
  expect(await (await pool.handle(request())).json()).toMatchObject({
    url: expect.stringMatching(/^https:\/\/pools.test\/sign-in\//),
  });
});
