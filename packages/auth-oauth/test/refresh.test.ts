import { join } from "node:path";
import { tempDir } from "@fixtures/harness";
import { CLIENT_SECRET } from "@fixtures/identity-provider";
import { describe, expect, test, vi } from "vitest";
import { sqliteTokenStore } from "../src/index.ts";
import {
  adapter,
  as,
  atTokenEndpoint,
  idp,
  mapStore,
  pass,
  SIGN_IN_REQUIRED,
  signIn,
  tokenEndpointCalls,
  tokenOf,
} from "./setup.ts";

const HOUR = 3600;
const refreshes = () => tokenEndpointCalls() - 1;
const times = <T>(length: number, run: () => Promise<T>) =>
  Promise.all(Array.from({ length }, run));

/** Holds the next request to the token endpoint until it is released. */
function holdNextRequest() {
  const [arrived, released] = [Promise.withResolvers<void>(), Promise.withResolvers<undefined>()];
  atTokenEndpoint(() => {
    idp.intercept = undefined;
    arrived.resolve();
    return released.promise;
  });
  return { arrived: arrived.promise, release: () => released.resolve(undefined) };
}

describe("a token", () => {
  test("is refreshed 30 seconds before it expires, and eve is told that time", async () => {
    pass(0);
    const auth = adapter();
    const token = await signIn(auth);
    expect(await auth.getToken(as("ada"))).toMatchObject({ expiresAt: Date.now() + 3_570_000 });
    pass(HOUR - 31);
    expect(await tokenOf(auth)).toBe(token);
    pass(1);
    expect(await tokenOf(auth)).not.toBe(token);
  });

  test("with a short life is not refreshed on every call", async () => {
    pass(0);
    idp.accessTokenSeconds = 10;
    const auth = adapter();
    const token = await signIn(auth);
    pass(4);
    expect(await tokenOf(auth)).toBe(token);
  });

  test("with no stated life is kept until it is rejected", async () => {
    idp.edit = (_path, reply) => delete reply.expires_in;
    const auth = adapter();
    const token = await signIn(auth);
    pass(2 * HOUR);
    expect(await tokenOf(auth)).toBe(token);
    await auth.evict?.(as("ada"));
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
  });

  test("with no refresh token leads to a sign-in when it expires", async () => {
    const auth = adapter({ scopes: ["openid"] });
    await signIn(auth);
    pass(HOUR);
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    expect(refreshes()).toBe(0);
  });
});

describe("a refresh", () => {
  test.each([true, false])("goes on working, with rotation %s", async (rotates) => {
    idp.rotatesRefreshTokens = rotates;
    const store = mapStore();
    await signIn(adapter({ store }));
    if (!rotates) idp.edit = (_path, reply) => delete reply.refresh_token;
    for (let round = 0; round < 3; round += 1) {
      pass(HOUR);
      expect(await idp.accountOf(await tokenOf(adapter({ store })))).toBe("ada");
    }
    const sent = new Set(idp.tokenRequests.slice(1).map((params) => params.refresh_token));
    expect(sent.size).toBe(rotates ? 3 : 1);
  });

  test("may say null for what it leaves out", async () => {
    const auth = adapter();
    await signIn(auth);
    pass(HOUR);
    idp.edit = (_path, reply) => void Object.assign(reply, { refresh_token: null, scope: null });
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
  });

  test("names the resource again", async () => {
    const resource = "https://notes.test/";
    const auth = adapter({ resource, scopes: ["openid", "offline_access", "notes"] });
    await signIn(auth);
    pass(HOUR);
    await tokenOf(auth);
    expect(idp.tokenRequests).toMatchObject([{ resource }, { resource }]);
  });

  test("is one request for 200 concurrent calls, over four adapters that share a file", async () => {
    await using dir = await tempDir();
    const path = join(dir.path, "tokens.sqlite");
    const replica = () => adapter({ store: sqliteTokenStore({ path }) });
    await signIn(replica());
    pass(HOUR);
    const calls = [replica(), replica(), replica(), replica()].map((auth) =>
      times(50, () => tokenOf(auth)),
    );
    const tokens = new Set((await Promise.all(calls)).flat());
    expect(refreshes()).toBe(1);
    expect(await Promise.all([...tokens].map((token) => idp.accountOf(token)))).toEqual(["ada"]);
  });

  test("for one user does not hold up another", async () => {
    const auth = adapter();
    await signIn(auth, "ada");
    await signIn(auth, "bo");
    pass(HOUR);
    const held = holdNextRequest();
    const ada = tokenOf(auth, "ada");
    await held.arrived;
    expect(await idp.accountOf(await tokenOf(auth, "bo"))).toBe("bo");
    held.release();
    expect(await idp.accountOf(await ada)).toBe("ada");
  });

  test("is taken over when the process that began it has died", async () => {
    const store = mapStore();
    await signIn(adapter({ store }));
    pass(HOUR);
    const locked = Promise.withResolvers<void>();
    const diesAfterLocking = async (...change: Parameters<typeof store.replace>) => {
      await store.replace(...change);
      locked.resolve();
      return new Promise<never>(() => {});
    };
    void tokenOf(adapter({ store: { ...store, replace: diesAfterLocking } }));
    await locked.promise;

    const reads = vi.spyOn(store, "get");
    const token = tokenOf(adapter({ store }));
    await expect.poll(() => reads.mock.calls.length).toBeGreaterThan(2);
    expect(refreshes()).toBe(0);
    pass(30);
    expect(await idp.accountOf(await token)).toBe("ada");
  });

  test("does not overwrite a sign-in that finished meanwhile", async () => {
    const auth = adapter();
    await signIn(auth);
    pass(HOUR);
    const held = holdNextRequest();
    const waiting = tokenOf(auth);
    await held.arrived;
    const newer = await signIn(auth);
    held.release();
    expect([await waiting, await tokenOf(auth)]).toEqual([newer, newer]);
  });

  test("that the store fails to take is saved on the next call", async () => {
    const store = mapStore();
    const auth = adapter({ store });
    await signIn(auth);
    pass(HOUR);
    atTokenEndpoint(() => void vi.spyOn(store, "replace").mockRejectedValueOnce(new Error("down")));
    await expect(tokenOf(auth)).rejects.toMatchObject({ reason: "store_unavailable" });
    idp.intercept = undefined;
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
    expect(refreshes()).toBe(1);
    pass(HOUR);
    expect(await idp.accountOf(await tokenOf(adapter({ store })))).toBe("ada");
  });
});

describe("a failed refresh", () => {
  test("of a grant that has ended is not retried, and leads to a sign-in", async () => {
    const store = mapStore();
    const auth = adapter({ store });
    await idp.revokeGrant(await signIn(auth));
    pass(HOUR);
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    expect(refreshes()).toBe(1);
    expect(store.rows.size).toBe(0);
  });

  const challenge = { "www-authenticate": 'Basic realm="provider"' };
  test.each([
    ["status 200", { error: "bad_refresh_token" }, { status: 200 }],
    ["a challenge beside it", { error: "invalid_grant" }, { status: 401, headers: challenge }],
  ])("that ends the grant with %s drops it, and leads to a sign-in", async (_name, body, init) => {
    const store = mapStore();
    const auth = adapter({ store });
    await signIn(auth);
    pass(HOUR);
    atTokenEndpoint(() => Response.json(body, init));
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    expect(store.rows.size).toBe(0);
  });

  test.each([
    ["an unknown name", () => Response.json({ error: "session_gone" }, { status: 400 })],
    ["a name for other faults", () => Response.json({ error: "invalid_request" }, { status: 400 })],
    ["no name", () => new Response("Forbidden", { status: 403 })],
  ])("with %s offers a sign-in, and keeps the tokens in case it passes", async (_name, reply) => {
    const auth = adapter();
    await signIn(auth);
    pass(HOUR);
    atTokenEndpoint(reply);
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    expect(refreshes()).toBe(1);
    idp.intercept = undefined;
    pass(60);
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
  });

  test("for a wrong client secret is not repeated for a minute, and loses nothing", async () => {
    let secret = CLIENT_SECRET;
    const auth = adapter({ clientSecret: () => secret });
    await signIn(auth);
    secret = "outdated";
    for (const seconds of [HOUR, 59]) {
      pass(seconds);
      await expect(tokenOf(auth)).rejects.toMatchObject({
        reason: "provider_refused",
        retryable: false,
      });
    }
    expect(refreshes()).toBe(1);
    secret = CLIENT_SECRET;
    pass(1);
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
  });

  test("in an outage uses the token's last seconds, then fails, and loses nothing", async () => {
    pass(0);
    const auth = adapter();
    const token = await signIn(auth);
    atTokenEndpoint(() => new Response(null, { status: 503 }));
    pass(HOUR - 10);
    expect(await tokenOf(auth)).toBe(token);
    pass(10);
    await expect(tokenOf(auth)).rejects.toMatchObject({
      reason: "provider_unavailable",
      retryable: true,
    });
    idp.intercept = undefined;
    expect(await idp.accountOf(await tokenOf(auth))).toBe("ada");
  });
});

describe("a 401", () => {
  test("on 200 calls, some reported late, causes one refresh", async () => {
    pass(0);
    const auth = adapter();
    const rejected = await signIn(auth);
    const retry = async () => {
      await auth.evict?.(as("ada"));
      return tokenOf(auth);
    };
    const tokens = new Set([...(await times(100, retry)), ...(await times(100, retry))]);
    expect(tokens.size).toBe(1);
    expect(tokens).not.toContain(rejected);
    expect(refreshes()).toBe(1);

    pass(5);
    expect(tokens).not.toContain(await retry());
  });

  test("without a refresh token leads to a sign-in", async () => {
    const auth = adapter({ scopes: ["openid"] });
    await signIn(auth);
    await auth.evict?.(as("ada"));
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
  });
});

describe("signOut", () => {
  test("forgets the user and ends the grant at the provider", async () => {
    const auth = adapter();
    const [ada, bo] = [await signIn(auth, "ada"), await signIn(auth, "bo")];
    expect(await auth.signOut({ id: "ada", issuer: "app" })).toBe(true);
    expect(await idp.accountOf(ada)).toBeUndefined();
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
    expect(await auth.signOut({ id: "ada", issuer: "app" })).toBe(false);
    expect(await tokenOf(auth, "bo")).toBe(bo);
  });

  test("during a refresh ends the new token too", async () => {
    const auth = adapter();
    await signIn(auth);
    pass(HOUR);
    const held = holdNextRequest();
    const refreshed = tokenOf(auth);
    await held.arrived;
    const signedOut = auth.signOut({ id: "ada", issuer: "app" });
    held.release();
    await signedOut;
    expect(await idp.accountOf(await refreshed)).toBeUndefined();
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
  });

  test("forgets the user even if the provider is down, and says so", async () => {
    const auth = adapter();
    await signIn(auth);
    idp.intercept = () => new Response(null, { status: 503 });
    await expect(auth.signOut({ id: "ada", issuer: "app" })).rejects.toThrow("for revocation");
    await expect(tokenOf(auth)).rejects.toMatchObject(SIGN_IN_REQUIRED);
  });
});
