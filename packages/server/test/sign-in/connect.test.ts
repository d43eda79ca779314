import { Browser } from "@fixtures/identity-provider";
import { fail, tool } from "@fixtures/services";
import { startVercel } from "@fixtures/vercel";
import { connectUser } from "@toolpool/auth-connect/user";
import { expect, test, vi } from "vitest";
import { service } from "../setup.ts";
import { deploy, disposed } from "./setup.ts";

test("with connectUser(), Connect holds the grants behind the same routes and pages", async () => {
  const vercel = disposed(await startVercel({ intercept: true }));
  const { connect } = vercel;
  vi.stubEnv("VERCEL_OIDC_TOKEN", await vercel.oidcToken());
  connect.connectors.set("notes/app", {});
  const subjectOf = (authorization?: string): any =>
    connect.verify("notes/app", authorization)?.subject;
  const notes = await service({
    tools: [
      tool("whoami", {
        readOnly: true,
        run: (_args, { token }) => ({ account: subjectOf(`Bearer ${token}`).id }),
      }),
    ],
    intercept: ({ headers }) => (subjectOf(headers.authorization) ? undefined : fail(401)),
  });
  const pool = await deploy(
    { notes: { url: notes.url, auth: connectUser("notes/app") } },
    { encryptionKey: undefined },
  );

  async function signIn(id: string, query = "") {
    expect(await pool.who(id)).toBe("sign_in_required");
    const [browser, { url }] = [new Browser(), await pool.link(id, {})];
    await browser.open(url);
    const callback = await browser.passProvider(
      `${(await browser.open(url, "POST")).location?.href}${query}`,
    );
    await pool.restart();
    return (await browser.open(callback)).status;
  }
  expect([await signIn("ada"), await signIn("bo", "?deny")]).toEqual([200, 403]);
  expect([await pool.who("ada"), await pool.who("bo")]).toEqual(["ada", "sign_in_required"]);
  expect(await pool.signOut("ada")).toMatchObject({ status: 200, revoked: true });
  expect(await pool.who("ada")).toBe("sign_in_required");
});
