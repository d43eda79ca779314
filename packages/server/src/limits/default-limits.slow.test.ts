// The default limits on the real `toolpool serve`, with its heap capped. A call that is not refused
// for its size would wait four minutes, and so fail its test.
import { expect, test } from "vitest";
import { growthPerListing, realServe, WIRES } from "../../test/real-serve.ts";
import { answerIn, codeOf, postLegacy, TOKEN } from "../../test/setup.ts";

const MiB = 1024 ** 2;
const nested = (levels: number) => "[".repeat(levels) + "]".repeat(levels);

test("a request's size and nesting", async () => {
  const pool = await realServe({ s: "json/2025/plain" }, {}, 96);
  const call = (value: string) =>
    `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"call_tool","arguments":{"name":"s__get","arguments":{"a":${value}}}}}`;
  const sized = (bytes: number) => call(`"${"[".repeat(bytes - call('""').length)}"`);
  const outcomeOf = async (response: Promise<Response>) => {
    const { error, result } = await answerIn(response);
    return error ? error.data.code : codeOf(result);
  };
  for (const [body, outcome] of [
    [sized(4 * MiB), "no error"],
    [sized(4 * MiB + 1), "request_too_large"],
    [call(nested(252)), "no error"],
    [call(nested(253)), "too_deeply_nested"],
    ["[".repeat(4 * MiB), "too_deeply_nested"],
    [nested(2 * MiB), "too_deeply_nested"],
    ['{"a":'.repeat(800_000), "too_deeply_nested"],
  ] as const) {
    expect.soft(await outcomeOf(postLegacy(pool.url, body)), body.slice(-20)).toBe(outcome);
  }
  const endless = fetch(`${pool.url}/agent/main`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}` },
    body: new ReadableStream({ pull: (body) => body.enqueue(Buffer.alloc(65_536, " ")) }),
    duplex: "half",
  });
  expect(await outcomeOf(endless)).toBe("request_too_large");
  expect(codeOf(await pool.call("s__get"))).toBe("no error");
});

test.each(WIRES)("a reply's size and nesting over %s", async (wire) => {
  const pool = await realServe({ s: `${wire}/plain` });
  const under = await pool.call("s__get", { bytes: 32 * MiB - 200 });
  expect(under.structuredContent.totalBytes).toBe(32 * MiB - 200);
  expect(codeOf(await pool.call("s__get", { levels: 254 }))).toBe("no error");
  for (const args of [
    { bytes: 32 * MiB },
    { bytes: "Infinity" },
    { levels: 255 },
    { levels: 15 * MiB },
    { flood: "data: x\n" },
  ]) {
    if (args.flood && wire.startsWith("stdio")) continue;
    expect(codeOf(await pool.call("s__get", args)), JSON.stringify(args)).toBe("reply_too_large");
  }
  expect(codeOf(await pool.call("s__get"))).toBe("no error");
});

test.each(["json/2025", "stream/2026"])("many large replies at once over %s", async (wire) => {
  const pool = await realServe({ s: `${wire}/plain` }, {}, 768);
  const calls = Array.from({ length: 48 }, () =>
    pool.own("call_tool", { name: "s__get", arguments: { bytes: 30e6 } }),
  );
  const codes = new Set((await Promise.all(calls)).map(codeOf));
  expect(codes).toEqual(new Set(["no error", "reply_too_large"]));
});

test.each([
  [": waiting\n\n", "its reply is over"],
  ['data: {"jsonrpc":"2.0","method":"notifications/message"}\n\n', "bytes of notifications"],
])("a stream of %j that never comes to its reply", async (flood, reason) => {
  const pool = await realServe({ s: "stream/2025/plain" });
  const result = await pool.call("s__get", { flood });
  expect(codeOf(result)).toBe("reply_too_large");
  expect(result.content[0].text).toContain(reason);
});

test("a child that prints without end holds up no other service, and fills no log", async () => {
  const services = { noisy: "stdio/2025/plain", s: "json/2025/plain" };
  const pool = await realServe(services, { callTimeoutMs: 3000 }, 96);
  expect(codeOf(await pool.call("noisy__get", { flood: "y\n" }))).toBe("call_timeout");
  for (let i = 0; i < 50; i++) expect(codeOf(await pool.call("s__get"))).toBe("no error");
  expect(pool.output().length).toBeLessThan(MiB);
});

test("a catalog of 50,000 tools", async () => {
  const pool = await realServe({ s: "json/2026/many-50000" });
  expect(codeOf(await pool.call("s__get_4_9999"))).toBe("no error");
  const found = await pool.own("search_tools", { query: "get_4_9999" });
  expect(found.structuredContent.tools[0].name).toBe("s__get_4_9999");
});

test.each([
  ["many-50001", "over 50000 tools"],
  ["many-Infinity", "over 50000 tools"],
  ["empty", "never ends"],
  ["heavy", "listing is over"],
])("the catalog %s", async (quirk, reason) => {
  const pool = await realServe({ odd: `json/2025/${quirk}`, s: "json/2025/plain" });
  expect(await pool.waitFor(/"reason":"(.+?)"/)).toContain(reason);
  expect(codeOf(await pool.call("s__get"))).toBe("no error");
});

test.each(WIRES)("the waits for a catalog and for a call over %s", async (wire) => {
  const services = { s: `${wire}/plain`, hung: `${wire}/hung` };
  const pool = await realServe(services, { catalogWaitMs: 1000, callTimeoutMs: 1000 });
  await pool.waitFor(/A service is ready/);
  const found = await pool.own("search_tools", { query: "get" });
  expect(found.structuredContent.starting).toEqual(["hung"]);
  expect(codeOf(await pool.call("s__get", { hangs: true }))).toBe("call_timeout");
  expect(codeOf(await pool.call("s__write__put", { hangs: true }))).toBe("outcome_unknown");
  expect(codeOf(await pool.call("s__get"))).toBe("no error");
});

test("a program's time, memory and calls", async () => {
  const pool = await realServe({ s: "json/2025/plain" }, { programTimeoutMs: 8000 });
  const calls = (count: number) => `for (let i = 0; i < ${count}; i++) await tools.s__get({})`;
  for (const [code, outcome] of [
    ["for (;;);", /timeout/],
    ["const all = []; for (;;) all.push(new Uint8Array(1e6));", /memory/],
    ["return new Uint8Array(40e6).length", /no error/],
    [calls(1e9), /calls/],
    [calls(256), /no error/],
  ] as const) {
    expect.soft(codeOf(await pool.own("execute_code", { code })), code).toMatch(outcome);
  }
});

test.each(["json/2025", "stdio/2026"])(
  "memory is flat over 10,000 listings on %s",
  { timeout: 600_000 },
  async (wire) => {
    expect(await growthPerListing(wire, 10_000)).toBeLessThan(200);
  },
);
