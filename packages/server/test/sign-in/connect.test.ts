import { sha256 } from "@fixtures/harness";
import { Browser } from "@fixtures/identity-provider";
import { fail, tool } from "@fixtures/services";
import { startVercel } from "@fixtures/vercel";
import { connectUser } from "@toolpool/auth-connect/user";
import { expect, test, vi } from "vitest";
import { answerIn, codeOf, post, service, TOKEN } from "../setup.ts";
import { as, deploy, disposed } from "./setup.ts";

async function connectPool() {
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
  return {
    pool,
    signIn,
    lastSubject: () => subjectOf(notes.requests.at(-1)?.headers.authorization),
  };
}

test("with connectUser(), Connect holds the grants behind the same routes and pages", async () => {
  const { pool, signIn, lastSubject } = await connectPool();
  expect([await signIn("ada"), await signIn("bo", "?deny")]).toEqual([200, 403]);
  expect([await pool.who("ada"), await pool.who("bo")]).toEqual(["ada", "sign_in_required"]);
  expect(lastSubject()).toEqual({ type: "user", id: "ada", issuer: "app" });
  expect(await pool.signOut("ada")).toMatchObject({ status: 200, revoked: true });
  expect(await pool.who("ada")).toBe("sign_in_required");
});

test("a grant at Connect serves only the agents that share its person", async () => {
  const { pool, signIn } = await connectPool();
  const agents = {
    tester: { tokenSha256: [sha256(TOKEN)], users: "staff" },
    colleague: { tokenSha256: [sha256("colleague")], users: "staff" },
    outsider: { tokenSha256: [sha256("outsider")], users: true },
  };
  const main = { ...pool.config.pools.main, agents: Object.keys(agents) };
  await pool.restart({ agents, pools: { main } });
  await signIn("ada");
  const adaAt = (agent: string) => ({ ...as("ada"), authorization: `Bearer ${agent}` });
  const callAt = async (agent: string) =>
    codeOf(
      (await answerIn(post(pool.url, "tools/call", { name: "notes__whoami" }, adaAt(agent))))
        .result,
    );
  expect(await callAt("outsider")).toBe("sign_in_required");
  await pool.send("DELETE", "sign-in/notes", adaAt("outsider"));
  expect(await callAt("colleague")).toBe("no error");
});
