import { join } from "node:path";
import { freePort, sha256, startPoolServer } from "@fixtures/harness";
import { Browser, startIdentityProvider, startOAuthService } from "@fixtures/identity-provider";
import { expect, test } from "vitest";
import { folder } from "./setup.ts";

test("a person signs in through toolpool serve, which is killed while they are at the provider", async () => {
  await using provider = await startIdentityProvider();
  await using notes = await startOAuthService(provider);
  const here = await folder({
    "toolpool.json": {
      encryptionKey: sha256("any 32 bytes"),
      mcpServers: { notes: { url: notes.mcpUrl, signIn: { per: "user" } } },
      pools: { main: { servers: ["notes"], agents: ["app"], surface: "native" } },
      agents: { app: { tokenSha256: [sha256("token")], users: true } },
    },
  });
  const flags = ["--state", join(here.path, "state"), "--port", String(await freePort())];
  const serve = () => startPoolServer(join(here.path, "toolpool.json"), { flags });
  await using first = await serve();

  // Nearly the 16 KiB that eve may send.
  const attributes = { groups: "g".repeat(12_150) };
  const current = { principalId: "ada", principalType: "user", authenticator: "app", attributes };
  const post = async (path: string, body: object): Promise<any> => {
    const headers = {
      authorization: "Bearer token",
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "eve-forwarded-principal": Buffer.from(JSON.stringify({ current })).toString("base64url"),
      connection: "close",
    };
    const init = { method: "POST", headers, body: JSON.stringify(body) };
    const text = await (await fetch(`${first.url}/agent/main${path}`, init)).text();
    return JSON.parse(/^data: (.+)$/m.exec(text)?.[1] ?? text);
  };
  const whoami = async () =>
    (
      await post("", {
        jsonrpc: "2.0",
        id: 1,
        method: "tools/call",
        params: { name: "notes__whoami" },
      })
    ).result;

  expect((await whoami()).content[0].text).toMatch(/^sign_in_required/);
  const browser = new Browser({ account: "ada" });
  const callback = await browser.reachCallback((await post("/sign-in", {})).url);
  first.child.kill("SIGKILL");
  await expect.poll(() => first.child.signalCode).toBe("SIGKILL");

  await using _second = await serve();
  expect((await browser.open(callback)).text).toContain("You are signed in");
  expect((await whoami()).structuredContent).toEqual({ account: "ada" });
  await provider.revokeAccessToken(notes.calls[0]?.token ?? "");
  expect((await whoami()).structuredContent).toEqual({ account: "ada" });
  expect(provider.tokenRequests.map(({ grant_type }) => grant_type)).toEqual([
    "authorization_code",
    "refresh_token",
  ]);
});
