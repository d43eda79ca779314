import { inspect } from "node:util";
import { tempDir } from "@fixtures/harness";
import { startVercel } from "@fixtures/vercel";
import { afterAll, expect, onTestFinished, test, vi } from "vitest";
import { vercelOidcToken } from "../src/index.ts";

const vercel = await startVercel({ intercept: true });
afterAll(() => vercel.close());
const auth: any = vercelOidcToken();

test("gives the current token with its expiry, and never exchanges it", async () => {
  for (const exp of [4_000_000_000, 4_000_000_001]) {
    const token = await vercel.oidcToken({ exp });
    vi.stubEnv("VERCEL_OIDC_TOKEN", `${token}\n`);
    expect(await auth.getToken({ audience: "other" })).toEqual({ token, expiresAt: exp * 1000 });
  }
});

test("the request's own token wins over the build's", async () => {
  const token = await vercel.oidcToken();
  vi.stubEnv("VERCEL_OIDC_TOKEN", await vercel.oidcToken());
  vi.stubGlobal(Symbol.for("@vercel/request-context"), {
    get: () => ({ headers: { "x-vercel-oidc-token": token } }),
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect((await auth.getToken()).token).toBe(token);
});

test.each([
  ["no token", undefined],
  ["an expired token", await vercel.oidcToken({ exp: 1 })],
  ["a token with no expiry", await vercel.oidcToken({ exp: undefined })],
  ["a broken token", `a.${btoa("marked")}.c`],
])("with %s, the error gives the commands", async (_name, token) => {
  // In a linked project the SDK would fetch a new token.
  await using unlinked = await tempDir();
  vi.spyOn(process, "cwd").mockReturnValue(unlinked.path);
  vi.stubEnv("VERCEL_OIDC_TOKEN", token);
  const error = await auth.getToken().catch((error: unknown) => error);
  expect(error).toMatchObject({
    code: "oidc_token_unavailable",
    message: expect.stringMatching(/vercel link.*vercel env pull/),
  });
  expect(inspect(error)).not.toMatch(/marked|eyJ/);
});
