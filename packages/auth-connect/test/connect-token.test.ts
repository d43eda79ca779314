import { inspect } from "node:util";
import { tempDir } from "@fixtures/harness";
import { defineMcpClientConnection, defineOpenAPIConnection } from "eve/connections";
import { expect, test, vi } from "vitest";
import { connectToken } from "../src/index.ts";
import { deployTo, newConnector, tokenRequests, vercel } from "./setup.ts";

const tokenOf = async (auth: any, request?: object) => (await auth.getToken(request)).token;
const times = (length: number, run: () => Promise<string>) =>
  Promise.all(Array.from({ length }, run));

test("passes the request's parameters through, and eve takes it as auth", async () => {
  const options = {
    connector: newConnector(),
    scopes: ["read"],
    installationId: "inst_1",
    audience: ["api"],
    resources: ["https://crm.test"],
    authorizationDetails: [{ type: "github_app_installation", repositories: ["app"] }],
  };
  const auth = connectToken(options);
  expect(vercel.connect.tokens.has(await tokenOf(auth))).toBe(true);
  expect(tokenRequests).toEqual([{ ...options, subject: { type: "app" } }]);
  for (const connection of [
    defineMcpClientConnection({ url: vercel.url, description: "CRM.", auth }),
    defineOpenAPIConnection({ spec: vercel.url, description: "CRM.", auth }),
  ]) {
    expect(connection.auth).toMatchObject({ vercelConnect: { connector: options.connector } });
  }
});

test("200 concurrent calls cause one token request, even from 200 adapters", async () => {
  const connector = newConnector();
  expect(new Set(await times(200, () => tokenOf(connectToken(connector)))).size).toBe(1);
  expect(tokenRequests).toHaveLength(1);
});

test.each([
  [3_600_000, 3_570_000],
  [20_000, 10_000],
])("a token that lives %d ms is used for %d", async (lifetimeMs, usedFor) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  const auth = connectToken(newConnector({ lifetimeMs }));
  const first = await auth.getToken();
  expect(first.expiresAt).toBe(Date.now() + usedFor);
  vi.advanceTimersByTime(usedFor - 1);
  expect(await tokenOf(auth)).toBe(first.token);
  vi.advanceTimersByTime(1);
  expect(await tokenOf(auth)).not.toBe(first.token);
});

test("many 401s for one token buy one replacement, which can be evicted in its turn", async () => {
  vi.useFakeTimers({ toFake: ["performance"] });
  const auth = connectToken(newConnector());
  const refused = await tokenOf(auth);
  const retry = () => auth.evict().then(() => tokenOf(auth));
  const replacements = new Set([...(await times(50, retry)), await retry()]);
  expect(replacements.size).toBe(1);
  expect(replacements).not.toContain(refused);
  vi.advanceTimersByTime(5000);
  expect(replacements).not.toContain(await retry());
  expect(tokenRequests).toHaveLength(3);
});

test("each environment has its own connector, and one with none fails", async () => {
  const connector = { production: newConnector(), preview: newConnector() };
  const auth = connectToken({ connector });
  await tokenOf(auth);
  await deployTo("preview");
  await tokenOf(auth);
  await deployTo("staging");
  await expect(auth.getToken()).rejects.toMatchObject({
    code: "no_connector_for_environment",
    message: expect.stringContaining('"staging"'),
  });
  expect(tokenRequests.map((request) => request.connector)).toEqual(Object.values(connector));
});

test("only a write gets the wider scopes, and revoking ends both tokens", async () => {
  const connector = newConnector();
  const auth = connectToken({ connector, scopes: ["r"], write: { scopes: ["r", "w"] } });
  const tokens = [];
  for (const access of [undefined, "read", "write"]) tokens.push(await tokenOf(auth, { access }));
  const scopes = tokens.map((token) => vercel.connect.verify(connector, token)?.scopes);
  expect(scopes).toEqual([["r"], ["r"], ["r", "w"]]);

  await auth.revoke();
  expect(tokens.filter((token) => vercel.connect.verify(connector, token))).toEqual([]);
  expect(tokens).not.toContain(await tokenOf(auth, { access: "write" }));
});

test.each<[string, () => string, RegExp]>([
  ["connector_not_installed", () => newConnector({ installed: false }), /vercel connect open crm/],
  [
    "connector_not_attached",
    () => newConnector({ environments: ["preview"] }),
    /vercel connect attach crm\/\S+ --environment production/,
  ],
  ["connector_not_found", () => "crm/typo", /vercel connect list/],
])("%s names its fix", async (code, connector, fix) => {
  await expect(connectToken(connector()).getToken()).rejects.toMatchObject({
    code,
    message: expect.stringMatching(fix),
  });
});

const refusal = (status: number, code: string) =>
  Response.json({ error: { code, message: "marked", vendor: { token: "marked" } } }, { status });

test.each([
  ["sign_in_required", refusal(401, "user_authorization_required")],
  ["connector_not_installed", refusal(400, "no_token")],
  ["oidc_token_refused", refusal(401, "unauthorized")],
  ["connect_refused", refusal(400, "invalid_scope")],
  ["connect_unavailable", refusal(429, "rate_limited")],
  ["connect_unavailable", new Response("marked", { status: 502 })],
  ["connect_unavailable", new Response("marked")],
  ["connect_unavailable", Response.json({ token: "marked\nmarked" })],
])("%s quotes nothing from the reply, and is not remembered (%#)", async (code, response) => {
  const auth = connectToken(newConnector());
  vercel.fault = () => response;
  const error = await tokenOf(auth).catch((error) => error);
  expect(error.code).toBe(code);
  expect(inspect(error, { showHidden: true })).not.toContain("marked");
  vercel.fault = undefined;
  expect(await tokenOf(auth)).toMatch(/^marked-connect/);
});

test("a request that gets no answer is given up after ten seconds", async () => {
  const auth = connectToken(newConnector());
  const arrived = Promise.withResolvers<void>();
  vercel.fault = () => new Promise(() => arrived.resolve());
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
  const outcome = tokenOf(auth).catch(({ code }) => code);
  await arrived.promise;
  vi.advanceTimersByTime(10_000);
  expect(await outcome).toBe("connect_unavailable");
});

test("without an OIDC token, the error gives the commands", async () => {
  await using unlinked = await tempDir();
  vi.spyOn(process, "cwd").mockReturnValue(unlinked.path);
  vi.stubEnv("VERCEL_OIDC_TOKEN", undefined);
  await expect(connectToken("crm/a").getToken()).rejects.toThrow(/vercel link.*vercel env pull/);
});

test.each<[any, RegExp]>([
  [undefined, /"connector" must be/],
  ["", /"connector" must be/],
  [{ connector: { production: undefined } }, /"connector" must be/],
  [{ connector: "a", scope: ["r"] }, /Unknown option "scope"/],
  [{ connector: "a", scopes: "r" }, /must be a list/],
  [{ connector: "a", scopes: ["r"], write: ["w"] }, /Unknown option/],
  [{ connector: "a", write: { scopes: ["w"] } }, /reads get all/],
  [{ connector: "a", validityBufferMs: -1 }, /0 or more/],
])("%j is refused at once", (options, message) => {
  expect(() => connectToken(options)).toThrow(message);
});
