import { startService } from "@fixtures/services";
import { approvalRules } from "@toolpool/approval";
import { always, never } from "eve/tools/approval";
import { describe, expect, test, vi } from "vitest";
import { definePool, poolConnection } from "../src/index.ts";
import { evaluate } from "./evaluate.ts";
import { decide, sessionOf } from "./run-tools.ts";

const base = { url: "https://pools.test", pool: "assistant", description: "Tools." };

async function tokenOf({ auth, url }: any) {
  return (await auth.getToken({ principal: { type: "app" }, connection: { url } })).token;
}

test("a named pool is a static, app-owned connection that forwards no user", () => {
  const connection = poolConnection(base);
  expect(connection).toMatchObject({
    url: "https://pools.test/agent/assistant",
    description: "Tools.",
    auth: { principalType: "app" },
  });
  expect(connection).not.toHaveProperty("forwardPrincipal");
});

test("eve's other options pass through, to both kinds of connection", async () => {
  const others = {
    tools: { allow: ["a"] },
    toolCall: { providedArguments: { a: 1 } },
    protocolVersionDiscovery: false,
    forwardPrincipal: true,
    experimental: {},
  };
  expect(poolConnection({ ...base, ...others })).toMatchObject(others);
  const { headers }: any = poolConnection({ ...base, headers: { "x-tenant": () => "t" } });
  expect(await headers({ session: sessionOf() })).toEqual({
    "x-tenant": "t",
    "toolpool-eve-connection": "1",
  });
  expect(await evaluate(poolConnection({ ...base, ...others, pool: () => "a" }))).toMatchObject(
    others,
  );
});

describe("the credential", () => {
  test("is TOOLPOOL_TOKEN by default, read each time", async () => {
    vi.stubEnv("TOOLPOOL_TOKEN", undefined);
    const connection = poolConnection(base);
    await expect(tokenOf(connection)).rejects.toThrow("TOOLPOOL_TOKEN");
    vi.stubEnv("TOOLPOOL_TOKEN", "Bearer one\n");
    expect(await tokenOf(connection)).toBe("one");
    vi.stubEnv("TOOLPOOL_TOKEN", "two");
    expect(await tokenOf(connection)).toBe("two");
  });

  test("is getToken's value or promise, asked for with no arguments", async () => {
    const getToken = vi.fn<() => any>().mockReturnValueOnce("sync").mockResolvedValueOnce("async");
    const connection = poolConnection({ ...base, getToken });
    expect([await tokenOf(connection), await tokenOf(connection)]).toEqual(["sync", "async"]);
    expect(getToken.mock.calls).toEqual([[], []]);
  });

  test("is an adapter, with its owner and its evict", async () => {
    const auth = {
      principalType: "user" as const,
      getToken: async () => ({ token: "mine" }),
      evict: () => {},
    };
    const connection = poolConnection({ ...base, auth });
    expect(connection.auth).toMatchObject({ principalType: "user", evict: auth.evict });
    expect(await tokenOf(connection)).toBe("mine");
  });

  test("stays a person's when the adapter is a class", () => {
    class Personal {
      get principalType() {
        return "user" as const;
      }
      async getToken() {
        return { token: "mine" };
      }
    }
    expect(poolConnection({ ...base, auth: new Personal() }).auth).toMatchObject({
      principalType: "user",
    });
  });

  test("from an adapter of the app's own is cleaned, or refused unprinted", async () => {
    const giving = (token: string) => ({ getToken: async () => ({ token }) });
    expect(await tokenOf(poolConnection({ ...base, auth: giving("Bearer one\n") }))).toBe("one");
    const connection = await evaluate(
      poolConnection({ ...base, pool: () => "a", auth: () => giving("marked\nrest") }),
    );
    const error = await tokenOf({ auth: await connection.auth({}) }).catch((thrown) => thrown);
    expect(error.code).toBe("invalid_token");
    expect(error.message).not.toContain("marked");
  });

  test.each([
    { getToken: () => "" },
    { getToken: () => Promise.reject(new Error("no token here")) },
    { auth: { getToken: () => Promise.reject(new Error("no token here")) } },
  ])("never falls back to the environment", async (credential) => {
    vi.stubEnv("TOOLPOOL_TOKEN", "from-env");
    await expect(tokenOf(poolConnection({ ...base, ...credential }))).rejects.toThrow(/no token/);
  });
});

test.each([
  [{}, "user-approval"],
  [{ gateWrites: false }, "not-applicable"],
  [{ gateWrites: true, approval: never() }, "not-applicable"],
  [{ gateWrites: false, approval: { request: always() } }, "user-approval"],
  [{ gateWrites: false, approval: approvalRules([]) }, "user-approval"],
  [{ approval: () => undefined }, "user-approval"],
  [{ approval: async () => undefined }, "user-approval"],
  [{ gateWrites: false, approval: () => undefined }, undefined],
])("with %o, a write is %s", async (options, expected) => {
  await using service = await startService({ tools: [] });
  const connection = poolConnection({ url: service.url, description: "Tools.", ...options });
  expect(await decide(connection, "pool__save")).toBe(expected);
});

describe("a selector", () => {
  test("runs on every evaluation, and its pool is the instanceKey", async () => {
    const pool = vi.fn<(ctx: any) => any>().mockReturnValueOnce("one").mockResolvedValueOnce("two");
    const connection = poolConnection({ ...base, pool });
    expect(pool).not.toHaveBeenCalled();

    expect(await evaluate(connection)).toMatchObject({
      url: "https://pools.test/agent/one",
      instanceKey: "one",
    });
    expect(await evaluate(connection)).toMatchObject({
      url: "https://pools.test/agent/two",
      instanceKey: "two",
    });
    expect(pool.mock.calls[0]?.[0].session.id).toBe("s1");
  });

  test("stays in an instanceKey that the author gives", async () => {
    const connection = poolConnection({ ...base, pool: () => "one", instanceKey: "acct" });
    expect((await evaluate(connection)).instanceKey).toBe("one:acct");
  });

  test.each([undefined, null, "", "../admin"])(
    "that returns %j fails the evaluation",
    async (name) => {
      const connection = poolConnection({ ...base, pool: (): any => name });
      await expect(evaluate(connection)).rejects.toMatchObject({ code: "invalid_pool" });
    },
  );

  test("reads TOOLPOOL_URL when evaluated, so a build needs none", async () => {
    vi.stubEnv("TOOLPOOL_URL", undefined);
    const { connection } = definePool({ description: "Tools.", pool: () => "a" });
    await expect(evaluate(connection)).rejects.toThrow("TOOLPOOL_URL");
    vi.stubEnv("TOOLPOOL_URL", "https://later.test");
    expect((await evaluate(connection)).url).toBe("https://later.test/agent/a");
  });
});

test.each<[object, string]>([
  [{ gateWrite: true }, '"gateWrite" is not an option'],
  [{ gateWrites: "false" }, "true or false"],
  [{ getToken: "s3cret" }, "must be a function"],
  [{ auth: "s3cret" }, "must be an auth adapter"],
  [{ auth: { getToken() {} }, getToken() {} }, "not both"],
  [{ url: "http://pools.test", pool: () => "a" }, "plain http"],
])("refuses %o at once", (options, message) => {
  expect(() => poolConnection({ ...base, ...options })).toThrow(message);
});
