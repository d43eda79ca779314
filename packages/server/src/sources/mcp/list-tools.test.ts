import { tool } from "@fixtures/services";
import { describe, expect, test, vi } from "vitest";
import {
  answerIn,
  codeOf,
  onMethod,
  poolOver,
  postLegacy,
  reply,
  serve,
  service,
} from "../../../test/setup.ts";

const textOf = (result: any) => result.content[0].text;
const read = (name: string, more = {}) => ({
  name,
  inputSchema: { type: "object" },
  annotations: { readOnlyHint: true },
  ...more,
});
const rpcError = (id: unknown, code: number, message: string, status = 200) =>
  Response.json({ jsonrpc: "2.0", id, error: { code, message } }, { status });
const refusal = (status: number, headers: Record<string, string>) =>
  new Response(null, { status, headers });

describe("a listing", () => {
  /** `pages` answer a listing's requests in turn. */
  async function listing(...pages: (object | undefined)[]) {
    let turn = 0;
    const intercept = onMethod("tools/list", ({ id, params }) => {
      turn = params?.cursor === undefined ? 0 : turn + 1;
      const page = pages[Math.min(turn, pages.length - 1)];
      return page ? reply(id, page) : rpcError(id, -32602, "Invalid cursor");
    });
    const { client, log } = await poolOver({ intercept });
    return { client, names: await client.names(), log: JSON.stringify(log) };
  }
  const page = (name: string, nextCursor?: string) => ({ tools: [read(name)], nextCursor });

  test("of megabytes loads, less a tool that is too large", async () => {
    const sized = (name: string, bytes: number) =>
      read(name, { description: "é\n".repeat(bytes / 4) });
    const tools = [
      sized("a", 2e6),
      sized("huge", 2.2e6),
      read("b"),
      read("wide", { x: Array(50_000).fill(0) }),
    ];
    const { names, log } = await listing({ tools, nextCursor: "x" }, page("c"));
    expect(names).toEqual(["crm__a", "crm__b", "crm__c"]);
    expect(log).toContain(
      "Withheld, since each is over 2097152 bytes or 50000 values: huge, wide.",
    );
  });

  test.each([
    [{ tools: Array(50_001).fill("x".repeat(50)) }, "over 50000 tools"],
    [{ tools: [], x: Array(1.1e6).fill(0) }, "over 250000 values"],
  ])("of megabytes is refused past a limit (%#)", async (sent, reason) => {
    const { names, log } = await listing(sent);
    expect([names, log]).toEqual([[], expect.stringContaining(reason)]);
  });

  test.each<[string, (object | undefined)[], string[], boolean]>([
    ['has a page behind ""', [page("a", ""), page("b")], ["a", "b"], false],
    ['starts over at ""', [page("a", "")], ["a"], false],
    ['refuses ""', [page("a", ""), undefined], ["a"], false],
    [
      "moves on under one cursor",
      [page("a", "x"), page("b", "x"), page("c")],
      ["a", "b", "c"],
      false,
    ],
    ["repeats its cursor and tools", [page("a", "x")], ["a"], true],
    ["repeats an empty page", [page("a", "x"), { tools: [], nextCursor: "x" }], ["a"], true],
  ])("that %s", async (_name, pages, wanted, warns) => {
    const { names, log } = await listing(...pages);
    expect(names).toEqual(wanted.map((name) => `crm__${name}`));
    expect(log.includes("repeats a page")).toBe(warns);
  });

  test("is repaired of what other languages write, and withholds a task", async () => {
    const { client, names, log } = await listing({
      tools: [
        read("a", { inputSchema: { type: "object", properties: [], required: {} } }),
        read("b", { inputSchema: [], outputSchema: [], _meta: [] }),
        read("c", { inputSchema: { type: ["object", "null"] }, title: 7 }),
        read("d", { inputSchema: '{"type":"object","properties":{"q":{}}}' }),
        read("e", { inputSchema: { title: "null", type: "null" } }),
        read("f", { inputSchema: { type: "object", required: [null] } }),
        read("g", { inputSchema: true }),
        read("slow", { execution: { taskSupport: "required" } }),
      ],
    });
    expect(names).toEqual(Array.from("abcdefg", (name) => `crm__${name}`));
    expect((await client.tools())[0]?.inputSchema).toEqual({ type: "object", properties: {} });
    expect(log).toMatch(/only as tasks[^"]*slow/);
  });
});

test("a listing's Retry-After is kept to, and the session is kept", async () => {
  let isLimited = false;
  const intercept = onMethod("tools/list", () =>
    isLimited ? refusal(429, { "retry-after": "90" }) : undefined,
  );
  const { client, crm, log } = await poolOver({ intercept }, {}, { catalogRefreshMs: 50 });
  await client.call("crm__find");
  isLimited = true;
  await expect.poll(() => JSON.stringify(log)).toContain("HTTP 429");
  const sent = crm.requests.length;
  expect(textOf(await client.call("crm__find"))).toMatch(/^service_busy: .*in [5-9]\d s/);
  expect(crm.requests).toHaveLength(sent);

  isLimited = false;
  const now = performance.now.bind(performance);
  vi.spyOn(performance, "now").mockImplementation(() => now() + 90_000);
  expect([codeOf(await client.call("crm__find")), crm.count("initialize")]).toEqual([
    "no error",
    1,
  ]);
});

test("one of five services hangs: the other four are listed, and it is named", async () => {
  const working = await service({ tools: [tool("find", { readOnly: true })] });
  const hung = await service({
    tools: [],
    intercept: onMethod("tools/list", () => new Promise(() => {})),
  });
  const servers = Object.fromEntries(
    ["a", "b", "c", "d"].map((name) => [name, { url: working.url }]),
  );
  const pool = await serve(
    { ...servers, e: { url: hung.url } },
    {},
    { limits: { catalogWaitMs: 2000 } },
  );
  const listed = async () =>
    (await answerIn(postLegacy(pool.url, { id: 1, method: "tools/list" }))).result;
  await expect.poll(async () => (await listed()).tools.length).toBe(5);
  expect((await listed())._meta).toMatchObject({ "toolpool/unavailable": ["e"] });
});
