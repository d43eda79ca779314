import { expect, test } from "vitest";
import { connectUser } from "../src/user.ts";
import { newConnector, vercel } from "./setup.ts";

const connection = { url: "https://notes.test/mcp" };
const callbackUrl = "https://agent.test/callback";
const person = (id: string, issuer = "idp") => ({ type: "user" as const, id, issuer });
const tokenOf = async (auth: any, principal: object) =>
  (await auth.getToken({ principal, connection })).token;

async function signIn(auth: any, principal: object, query = "") {
  const request = { principal, connection, callbackUrl };
  const { challenge } = await auth.startAuthorization(request);
  await fetch(challenge.url + query, { redirect: "manual" });
  return auth.completeAuthorization({ ...request, callback: { method: "GET", params: {} } });
}

test("a sign-in gives a token to that person of that issuer alone", async () => {
  const auth = connectUser({ connector: newConnector(), scopes: ["notes"] });
  const required = { name: "ConnectionAuthorizationRequiredError" };
  await expect(tokenOf(auth, person("a"))).rejects.toMatchObject(required);

  const { token } = await signIn(auth, person("a"));
  expect(vercel.connect.signInRequests.at(-1)).toMatchObject({
    subject: person("a"),
    scopes: ["notes"],
    returnUrl: callbackUrl,
    webhook: callbackUrl,
  });
  expect(await tokenOf(auth, person("a"))).toBe(token);
  await expect(tokenOf(auth, person("b"))).rejects.toMatchObject(required);
  await expect(tokenOf(auth, person("a", "other"))).rejects.toMatchObject(required);
  expect((await signIn(auth, person("a"))).token).not.toBe(token);
});

test("what a sign-in cannot mend is final, with its reason", async () => {
  const final = (reason: string) => ({
    name: "ConnectionAuthorizationFailedError",
    reason,
    retryable: false,
  });
  const auth = connectUser(newConnector());
  await expect(signIn(auth, person("a"), "?deny")).rejects.toMatchObject(
    final("sign_in_incomplete"),
  );
  await expect(tokenOf(auth, { type: "app" })).rejects.toMatchObject(final("principal_required"));
  await expect(
    tokenOf(connectUser(newConnector({ environments: [] })), person("a")),
  ).rejects.toMatchObject(final("connector_not_attached"));
});

test("revoking signs one person out, and keeps the others' tokens", async () => {
  const auth = connectUser(newConnector());
  await signIn(auth, person("a"));
  const { token } = await signIn(auth, person("b"));
  await auth.revoke(person("a"));
  await expect(tokenOf(auth, person("a"))).rejects.toMatchObject({ code: "sign_in_required" });
  expect(await tokenOf(auth, person("b"))).toBe(token);

  vercel.fault = () => new Response(null, { status: 500 });
  await expect(auth.revoke(person("b"))).rejects.toMatchObject({ code: "connect_unavailable" });
});
