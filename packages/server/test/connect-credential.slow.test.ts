import { randomUUID } from "node:crypto";
import { fail, tool } from "@fixtures/services";
import { type ConnectorSpec, startVercel } from "@fixtures/vercel";
import { connectToken } from "@toolpool/auth-connect";
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { codeOf, serve, service } from "./setup.ts";

const vercel = await startVercel({ intercept: true });
const { connect } = vercel;
afterAll(() => vercel.close());
beforeEach(async () => {
  vi.stubEnv("VERCEL_OIDC_TOKEN", await vercel.oidcToken());
  vercel.fault = undefined;
  connect.tokenRequests.length = 0;
});

/** A pool over a service that takes only live Connect tokens, and notes each request's scopes. */
async function poolOver({ sdk = "v2" as "v1" | "v2", spec = {} as ConnectorSpec } = {}) {
  const connector = `crm/${randomUUID()}`;
  connect.connectors.set(connector, spec);
  const seen: string[] = [];
  const quote = (_args: object, { token }: any) => Promise.reject(new Error(`bad ${token}`));
  const crm = await service({
    sdk,
    tools: [tool("find", { readOnly: true }), tool("update"), tool("quote", { run: quote })],
    intercept({ headers, method, params }) {
      const token = connect.verify(connector, headers.authorization);
      if (token) seen.push(`${(params?.name as string) ?? method} ${token.scopes.join()}`);
      return token ? undefined : fail(401);
    },
  });
  const auth = connectToken({ connector, scopes: ["read"], write: { scopes: ["write"] } });
  const pool = await serve({ crm: { url: crm.url, auth } });
  return { ...pool, crm, seen, connector, client: await pool.connect() };
}

test.each(["v1", "v2"] as const)("on SDK %s, only writes carry the wide token", async (sdk) => {
  const { client, seen } = await poolOver({ sdk });
  await client.call("crm__find");
  expect(connect.tokenRequests).toMatchObject([{ scopes: ["read"] }]);

  await Promise.all(
    ["crm__write__update", "crm__find", "crm__write__update"].map((name) => client.call(name)),
  );
  expect(seen.filter((line) => /write|update/.test(line))).toEqual([
    "update write",
    "update write",
  ]);
  expect(seen).toContain("tools/list read");
});

test("200 concurrent calls cause one token request, also when all of them get a 401", async () => {
  // The rule for late 401s goes by the clock, which a slow machine must not run out.
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const { client } = await poolOver();
  await client.call("crm__find");
  const burst = async () => {
    connect.tokenRequests.length = 0;
    const calls = Array.from({ length: 200 }, () => client.call("crm__write__update"));
    return [new Set((await Promise.all(calls)).map(codeOf)), connect.tokenRequests.length];
  };
  expect(await burst()).toEqual([new Set(["no error"]), 1]);
  connect.tokens.clear();
  expect(await burst()).toEqual([new Set(["no error"]), 1]);
});

test.each<[ConnectorSpec, string, string]>([
  [{ installed: false }, "connector_not_installed", "vercel connect open"],
  [{ environments: ["preview"] }, "connector_not_attached", "vercel connect attach"],
])("a connector with %j is logged with its fix", async (spec, code, fix) => {
  const { log } = await poolOver({ spec });
  expect(log.filter((line) => line.code)).toMatchObject([
    { service: "crm", code, reason: expect.stringContaining(fix) },
  ]);
});

test("a write that gets no token did not run, and the model is told which kind of failure", async () => {
  const { client, seen, log, connector } = await poolOver();
  vercel.fault = () => fail(503);
  expect(codeOf(await client.call("crm__write__update"))).toBe("service_unavailable");
  vercel.fault = undefined;
  connect.connectors.set(connector, { installed: false });
  expect((await client.call("crm__write__update")).content[0].text).toMatch(
    /^service_unauthorized: .*connector_not_installed/,
  );
  expect(seen.join()).not.toContain("update");
  expect(log.flatMap((line) => line.code ?? [])).toEqual([
    "connect_unavailable",
    "connector_not_installed",
  ]);
});

test("a token that the service quotes reaches neither the model nor the log", async () => {
  const { client, log } = await poolOver();
  const result = await client.call("crm__write__quote");
  expect(result.content[0].text).toContain("bad [redacted]");
  expect(JSON.stringify([result, log])).not.toContain("marked-connect");
});
