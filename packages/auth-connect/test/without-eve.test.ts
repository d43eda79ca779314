// `connectUser` as a pool server uses it, in a project that has no eve.
import { expect, test, vi } from "vitest";
import { connectUser } from "../src/user.ts";
import { newConnector, vercel } from "./setup.ts";

vi.mock("eve/connections", () => {
  throw new Error("Cannot find package 'eve'");
});

test("a missing grant is known by its code, and a sign-in and a sign-out work", async () => {
  const auth: any = connectUser(newConnector());
  const principal = { type: "user", id: "a", issuer: "idp" };
  const getToken = () => auth.getToken({ principal, access: "read" });
  const missing = { name: "AuthError", code: "sign_in_required" };
  await expect(getToken()).rejects.toMatchObject(missing);

  const callbackUrl = "https://pools.test/callback";
  const { challenge } = await auth.startAuthorization({ principal, callbackUrl, webhook: false });
  expect(vercel.connect.signInRequests.at(-1)).not.toHaveProperty("webhook");
  await fetch(challenge.url, { redirect: "manual" });
  expect(await auth.completeAuthorization({ principal })).toEqual(await getToken());

  await auth.revoke(principal);
  await expect(getToken()).rejects.toMatchObject(missing);
});
