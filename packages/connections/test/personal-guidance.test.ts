import { findPackageJSON } from "node:module";
import { pathToFileURL } from "node:url";
import { startEndpoint } from "@fixtures/services";
import { envToken } from "@toolpool/auth-env";
import { ConnectionAuthorizationRequiredError } from "eve/connections";
import { expect, test, vi } from "vitest";
import { poolInstructions } from "../src/index.ts";
import { evaluate, user } from "./evaluate.ts";

// eve does not export its rule, so the test reads it from the installed version's own module.
const eveRoot = pathToFileURL(findPackageJSON("eve", import.meta.url) ?? "");
const { resolveConnectionPrincipalFromAuth } = await import(
  new URL("dist/src/runtime/connections/principal.js", eveRoot).href
);

const startMirror = () =>
  startEndpoint(({ id, headers }) =>
    Response.json({ jsonrpc: "2.0", id, result: { instructions: headers.authorization } }),
  );

const developer = {
  ...user("https://oidc.vercel.com/acme:u1", "https://oidc.vercel.com/acme"),
  subject: "u1",
  attributes: { environment: "development", user_id: "u1" },
};

test.each([
  ["a user", user("a")],
  ["a user with no issuer", { ...user("a"), issuer: undefined }],
  ["a Vercel developer", developer],
  ["a Vercel developer of the global issuer", { ...developer, issuer: "https://oidc.vercel.com" }],
  ["a developer of another issuer", { ...developer, issuer: "https://oidc.vercel.com.test" }],
  ["a developer from another authenticator", { ...developer, authenticator: "jwt" }],
  ["a Vercel subject that is not the user", { ...developer, subject: "external" }],
  ["a Vercel user in production", { ...developer, attributes: { user_id: "u1" } }],
])("%s is the same principal to guidance as to eve", async (_name, caller) => {
  await using mirror = await startMirror();
  for (const vercelConnect of [undefined, { connector: "notes/acme" }]) {
    const getToken = vi.fn(async (_request: any) => ({ token: "t" }));
    const auth = { principalType: "user" as const, vercelConnect, getToken };
    await evaluate(poolInstructions({ url: mirror.url, auth }), { caller });
    expect(getToken.mock.lastCall?.[0].principal).toEqual(
      resolveConnectionPrincipalFromAuth("pool", auth, caller),
    );
  }
});

test.each([
  ["an adapter", (auth: any) => auth],
  ["a function", (auth: any) => () => auth],
])("with %s, guidance follows a sign-in and a sign-out, with no warning", async (_name, wrap) => {
  await using mirror = await startMirror();
  const signedIn = new Set<string>();
  const provider = {
    principalType: "user",
    startAuthorization: vi.fn(),
    completeAuthorization: vi.fn(),
    async getToken({ principal: { id } }: any) {
      if (signedIn.has(id)) return { token: id };
      throw new ConnectionAuthorizationRequiredError("pool");
    },
  };
  const onError = vi.fn();
  const instructions = poolInstructions({
    url: mirror.url,
    auth: wrap(provider),
    onError,
    ttlMs: 0,
  });
  // One session, as in a thread that several people share.
  const textFor = async (id?: string) =>
    (await evaluate(instructions, { caller: id ? user(id) : null }))?.content;

  expect(await textFor("a")).toBeUndefined();
  signedIn.add("a");
  expect(await textFor("a")).toBe("Bearer a");
  expect(await textFor("b")).toBeUndefined();
  expect(await textFor()).toBeUndefined();
  signedIn.delete("a");
  expect(await textFor("a")).toBeUndefined();
  expect(provider.startAuthorization).not.toHaveBeenCalled();
  expect(onError).not.toHaveBeenCalled();
});

test("an adapter's own error is reported with its fix", async () => {
  await using mirror = await startMirror();
  const onError = vi.fn();
  await evaluate(poolInstructions({ url: mirror.url, auth: envToken("UNSET_TOKEN"), onError }));
  expect(onError.mock.lastCall?.[0].message).toMatch(/UNSET_TOKEN is empty or not set/);
});
