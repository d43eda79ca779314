import { expect, test, vi } from "vitest";
import { PoolConfigError, poolEndpoint } from "../src/index.ts";

function failureOf(options: any) {
  try {
    return poolEndpoint(options);
  } catch (error) {
    return PoolConfigError.is(error) && `${error.code}: ${error.message}`;
  }
}

test.each([
  ["https://pools.test", "https://pools.test/agent/a_b-1"],
  ["https://pools.test/", "https://pools.test/agent/a_b-1"],
  ["https://pools.test/base/path//", "https://pools.test/base/path/agent/a_b-1"],
  ["https://pools.test/base?tenant=1#top", "https://pools.test/base/agent/a_b-1?tenant=1"],
  [" https://pools.test\r\n", "https://pools.test/agent/a_b-1"],
  ["http://localhost:8787", "http://localhost:8787/agent/a_b-1"],
  ["http://127.0.0.2", "http://127.0.0.2/agent/a_b-1"],
  ["http://[::1]:1", "http://[::1]:1/agent/a_b-1"],
])("%j gives %s", (url, endpoint) => {
  expect(poolEndpoint({ url, pool: "a_b-1" })).toBe(endpoint);
});

test.each(["https://pools.test", "https://pools.test/mcp/"])(
  "without a pool, %s is as it is",
  (url) => {
    expect(poolEndpoint({ url })).toBe(url);
  },
);

test("url wins over TOOLPOOL_URL, which is the default", () => {
  vi.stubEnv("TOOLPOOL_URL", "https://env.test");
  expect(poolEndpoint()).toBe("https://env.test");
  expect(poolEndpoint({ url: "https://given.test" })).toBe("https://given.test");
});

test.each([undefined, "", " "])("TOOLPOOL_URL=%j is named as missing", (value) => {
  vi.stubEnv("TOOLPOOL_URL", value);
  expect(failureOf({ pool: "a" })).toMatch(/^missing_url: .*TOOLPOOL_URL/);
});

test.each(["", "Upper", "a/b", "..", "a b", "a\n", "é", null, 1])("%j is no pool name", (pool) => {
  expect(failureOf({ url: "https://pools.test", pool })).toMatch(/^invalid_pool: /);
});

test.each(["http://pools.test", "http://localhost.pools.test", "http://127.0.0.1.pools.test"])(
  "%s needs an opt-in",
  (url) => {
    expect(failureOf({ url })).toMatch(/^insecure_url: .*allowInsecureHttp/);
    expect(poolEndpoint({ url, allowInsecureHttp: true })).toBe(url);
  },
);

test.each(["s3cret", "localhost:8787", "wss://pools.test/s3cret", "https://me:s3cret@pools.test"])(
  "%s is refused without being repeated",
  (url) => {
    expect(failureOf({ url })).toMatch(/^invalid_url: /);
    expect(failureOf({ url })).not.toContain("s3cret");
  },
);
