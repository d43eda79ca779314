import {
  fail,
  type ReceivedRequest,
  startService,
  startSseService,
  tool,
} from "@fixtures/services";
import { approvalRules } from "@toolpool/approval";
import { DiscoveryError } from "@toolpool/discovery";
import { describe, expect, test, vi } from "vitest";
import { definePool, poolSuggestions, poolTools } from "../src/index.ts";
import { createPoolInstructions } from "../src/pool-instructions.ts";
import { createPoolSuggestions } from "../src/pool-suggestions.ts";
import { createPoolTools } from "../src/pool-tools.ts";
import { evaluate, user } from "./evaluate.ts";
import { offered } from "./run-tools.ts";

const TOKEN = "marked-token-of-the-app";
const look = tool("look", { readOnly: true });
const TOOLS = [tool("save"), look];
const optionsFor = ({ url }: { url: string }) => ({ url, getToken: () => TOKEN });
const answer = ({ id }: ReceivedRequest, result: object) =>
  Response.json({ jsonrpc: "2.0", id, result });
const onCall = (respond: (request: ReceivedRequest) => Response) => (request: ReceivedRequest) =>
  request.method === "tools/call" ? respond(request) : undefined;

describe.each(["v1", "v2"] as const)("against a plain server on SDK %s", (sdk) => {
  test("lists its tools with its guidance on a read, and calls them", async () => {
    await using desk = await startService({ sdk, tools: TOOLS, instructions: "Look first." });
    const pool = await offered(poolTools(optionsFor(desk)));
    expect(pool.tools).toMatchObject({
      pool__save: { description: "save" },
      pool__look: { description: "look\n\nLook first." },
    });
    expect(await pool.call("pool__look")).toEqual({ ran: "look" });
    expect(await pool.decide("pool__look")).toBe("not-applicable");
    expect(await pool.decide("pool__save")).toBe("user-approval");
    // It offered no check, so it was sent none.
    expect(desk.count("tools/call")).toBe(1);
  });

  test("sends it none of the user's words for suggestions", async () => {
    await using desk = await startService({ sdk, tools: TOOLS });
    expect(await evaluate(poolSuggestions(optionsFor(desk)), { message: "my plans" })).toBeNull();
    expect(JSON.stringify(desk.requests)).not.toContain("my plans");
  });

  test("gets a new token after a 401, and the call runs once", async () => {
    const tokens = ["old"];
    await using desk = await startService({ sdk, tools: TOOLS, tokens });
    let held = "old";
    const auth = { getToken: async () => ({ token: held }), evict: () => void (held = "new") };
    const pool = await offered(poolTools({ url: desk.url, auth }));
    tokens[0] = "new";
    expect(await pool.call("pool__save")).toEqual({ ran: "save" });
    tokens[0] = "newer";
    await expect(pool.call("pool__save")).rejects.toThrow(/^credential_refused: .*admits\.$/);
    expect(desk.count("tools/call")).toBe(4);
  });
});

test("a 2025 session is kept for one eve session, and opened again once it is lost", async () => {
  const lost = new Set<string | undefined>();
  await using desk = await startService({
    sdk: "v1",
    tools: TOOLS,
    intercept: ({ headers }) => (lost.has(headers["mcp-session-id"]) ? fail(404) : undefined),
  });
  const definition = poolTools({ ...optionsFor(desk), guidance: false });
  const sessionOf = async (sessionId: string) => {
    await (await offered(definition, { sessionId })).call("pool__look");
    return desk.requests.findLast((r) => r.method === "tools/call")?.headers["mcp-session-id"];
  };
  const first = await sessionOf("a");
  expect(await sessionOf("b")).not.toBe(first);
  expect(await sessionOf("a")).toBe(first);
  lost.add(first);
  expect(await sessionOf("a")).not.toBe(first);
  expect(desk.count("initialize")).toBe(3);
});

test("a server with only the 2024 HTTP+SSE transport works too", async () => {
  await using desk = await startSseService({ tools: TOOLS, token: TOKEN });
  const pool = await offered(poolTools({ ...optionsFor(desk), guidance: false }));
  expect(await Promise.all(pool.names.map((name) => pool.call(name)))).toEqual([
    { ran: "save" },
    { ran: "look" },
  ]);
});

describe("the listing", () => {
  test("is asked for once a turn, and the last one stands in for a failure but not a refusal", async () => {
    let status = 0;
    const intercept = () => (status ? fail(status, TOKEN) : undefined);
    await using desk = await startService({ tools: TOOLS, intercept });
    const onError = vi.fn();
    const definition = poolTools({ ...optionsFor(desk), guidance: false, onError });
    const namesIn = async (turnId: string) => (await offered(definition, { turnId })).names;

    await namesIn("one");
    await namesIn("one");
    expect(desk.requests.map(({ method }) => method)).toEqual(["server/discover", "tools/list"]);
    status = 503;
    expect(await namesIn("two")).toEqual(["pool__save", "pool__look"]);
    await namesIn("two");
    expect(onError.mock.calls).toEqual([[expect.any(DiscoveryError), { url: `${desk.url}/` }]]);
    status = 403;
    expect(await namesIn("three")).toEqual(["pool__connect"]);
  });

  test("is each session's own, within a turn and through an outage", async () => {
    let names: string[] | undefined;
    await using desk = await startService({
      tools: TOOLS,
      intercept(request) {
        if (request.method !== "tools/list") return undefined;
        return names ? answer(request, { tools: names.map((name) => ({ name })) }) : fail(503);
      },
    });
    const definition = poolTools({ ...optionsFor(desk), guidance: false, onError: () => {} });
    const namesFor = async (sessionId: string, turnId: string) =>
      (await offered(definition, { sessionId, turnId })).names;

    names = ["look", "save"];
    expect(await namesFor("a", "one")).toEqual(["pool__look", "pool__save"]);
    names = ["look"];
    expect(await namesFor("b", "one")).toEqual(["pool__look"]);
    expect(await namesFor("a", "one")).toEqual(["pool__look", "pool__save"]);
    expect(desk.count("tools/list")).toBe(2);
    names = undefined;
    expect(await namesFor("a", "two")).toEqual(["pool__look", "pool__save"]);
    expect(await namesFor("b", "two")).toEqual(["pool__look"]);
  });

  test("follows every page, and survives bad tools and names that eve would refuse", async () => {
    const pages: Record<string, object> = {
      start: { tools: [{ name: "a.b", description: null }, { name: "a b" }, 7], nextCursor: "" },
      "": { tools: [{ name: "x".repeat(100), inputSchema: { properties: [] } }], nextCursor: "" },
    };
    await using desk = await startService({
      tools: [tool("a.b")],
      intercept: (request) =>
        request.method === "tools/list"
          ? answer(request, pages[(request.params?.cursor as string) ?? "start"] ?? {})
          : undefined,
    });
    const approval = approvalRules([{ tool: "a.b", action: "deny", reason: "No." }]);
    const pool = await offered(poolTools({ ...optionsFor(desk), approval }));
    expect(pool.names).toEqual(Array(3).fill(expect.stringMatching(/^pool__[\w-]{1,58}$/)));
    const [dotted = ""] = pool.names;
    expect(await pool.call(dotted)).toEqual({ ran: "a.b" });
    expect(await pool.decide(dotted)).toEqual({ type: "denied", reason: "No." });
  });

  test("ends at an empty cursor that the server meant as the end", async () => {
    await using desk = await startService({
      tools: TOOLS,
      intercept(request) {
        if (request.method !== "tools/list") return undefined;
        if (request.params?.cursor === "") return Response.json({ error: { code: -32602 } });
        return answer(request, { tools: [look.definition], nextCursor: "" });
      },
    });
    expect((await offered(poolTools(optionsFor(desk)))).names).toEqual(["pool__look"]);
  });

  test("past 64 tools goes behind eve's search, all but the one with the guidance", async () => {
    const tools = [...Array.from({ length: 64 }, (_, n) => tool(`t${n}`)), look];
    await using desk = await startService({ tools });
    const listed = async (options: object) => {
      const pool = await offered(poolTools({ ...optionsFor(desk), ...options }));
      return pool.names.filter((name) => !pool.tools[name].deferred);
    };
    expect(await listed({})).toEqual(["pool__look"]);
    expect(await listed({ tools: { block: ["t0"] } })).toHaveLength(64);
    expect(await listed({ tools: { allow: ["t1"] }, prefix: "desk" })).toEqual(["desk__t1"]);
  });

  test("is left out by `when`, before any request", async () => {
    await using desk = await startService({ tools: TOOLS });
    expect(await evaluate(poolTools({ ...optionsFor(desk), when: () => false }))).toBeNull();
    expect(desk.requests).toEqual([]);
  });

  test("of definePool leaves the guidance to its instructions", async () => {
    await using desk = await startService({ tools: TOOLS, instructions: "Look first." });
    const { tools, instructions } = definePool(optionsFor(desk));
    expect(JSON.stringify(await evaluate(tools))).not.toContain("Look first.");
    expect(await evaluate(instructions)).toMatchObject({ content: "Look first." });
  });
});

describe("a result", () => {
  test("gives the model a file only of a type that models take", async () => {
    const image = (mimeType: string, text: string) => ({
      type: "image",
      mimeType,
      data: btoa(text),
    });
    const content = [
      image("IMAGE/PNG; q=1", "a"),
      image("image/svg+xml", "<svg/>"),
      image("image/tiff", "II"),
    ];
    const intercept = onCall((request) => answer(request, { content }));
    await using desk = await startService({ sdk: "v1", tools: TOOLS, intercept });
    const { value } = await (await offered(poolTools(optionsFor(desk)))).read("pool__look");
    expect(value).toMatchObject([
      { type: "file", mediaType: "image/png" },
      { type: "text", text: "A file of type image/svg+xml, 6 bytes:\n<svg/>" },
      { type: "text", text: "A file of type image/tiff, 2 bytes. It cannot be shown here." },
    ]);
  });

  const text = (value: string) => ({ type: "text", text: value });
  test.each([
    [{ content: [text("Found 1")], structuredContent: { id: 1 } }, "json", { id: 1 }],
    [{ content: [text('{\n  "id": 1\n}')] }, "json", { id: 1 }],
    [{ content: [text('{"id":12345678901234567891}')] }, "text", '{"id":12345678901234567891}'],
    [{ content: [text("one"), text("two")] }, "text", "one\ntwo"],
    [
      {
        content: [
          { type: "image", data: "AA==", mimeType: "image/png" },
          { type: "resource", resource: { uri: "file:///a", text: "A" } },
          { type: "resource_link", name: "b", uri: "file:///b" },
        ],
      },
      "content",
      [
        { type: "file", data: { type: "data", data: "AA==" }, mediaType: "image/png" },
        text("file:///a\nA"),
        text("Resource link: b file:///b"),
      ],
    ],
  ])("of %j reaches the model as %s", async (result, type, value) => {
    const intercept = onCall((request) => answer(request, result));
    await using desk = await startService({ tools: TOOLS, intercept });
    const pool = await offered(poolTools(optionsFor(desk)));
    expect(await pool.read("pool__look")).toEqual({ type, value });
  });

  test.each<[string, (request: ReceivedRequest) => Response, RegExp]>([
    ["an error", (r) => answer(r, { isError: true, content: [text("No.")] }), /^No\.$/],
    ["a question", (r) => answer(r, { resultType: "input_required" }), /asked for more input/],
    ["a 502", () => fail(502, TOKEN), /HTTP 502.*may have run/],
    [
      "a stream that ends early",
      () => new Response(": bye\n\n", { headers: { "content-type": "text/event-stream" } }),
      /no MCP reply.*may have run/,
    ],
    [
      "a refusal that quotes the token",
      () => Response.json({ error: { code: 1, message: `Slow down, ${TOKEN}.` } }, { status: 429 }),
      /HTTP 429: Slow down, \[redacted\]\.$/,
    ],
  ])("that is %s fails the write, which is not sent again", async (_name, respond, message) => {
    await using desk = await startService({ tools: TOOLS, intercept: onCall(respond) });
    const pool = await offered(poolTools(optionsFor(desk)));
    await expect(pool.call("pool__save")).rejects.toThrow(message);
    expect(desk.count("tools/call")).toBe(1);
  });
});

test("provided arguments are hidden from the model and the policy, and replace the model's", async () => {
  const properties = { region: { type: "string", "x-mcp-header": "Region" }, text: {} };
  const inputSchema = { type: "object" as const, properties, required: ["region", "text"] };
  const save = { ...tool("save"), definition: { name: "save", inputSchema } };
  await using desk = await startService({ tools: [save] });
  const approval = vi.fn(() => "approved" as const);
  const toolCall = {
    providedArguments: { region: ({ toolName }: { toolName: string }) => `Süd ${toolName}` },
    toModelOutput: (output: unknown) => ({ type: "json" as const, value: [output] }),
  };
  const pool = await offered(poolTools({ ...optionsFor(desk), approval, toolCall }));
  const input = { text: "a", region: "forged" };

  expect(JSON.stringify(pool.tools.pool__save.inputSchema)).not.toContain("region");
  await pool.decide("pool__save", input);
  expect(approval).toHaveBeenCalledWith(expect.objectContaining({ toolInput: { text: "a" } }));
  expect(await pool.read("pool__save", input)).toEqual({ type: "json", value: [{ ran: "save" }] });
  expect(desk.requests.at(-1)).toMatchObject({
    params: { arguments: { text: "a", region: "Süd save" } },
    headers: { "mcp-param-region": "=?base64?U8O8ZCBzYXZl?=" },
  });
});

describe("asUser", () => {
  const callerOf = ({ headers }: ReceivedRequest) => {
    const header = headers["eve-forwarded-principal"];
    return header ? JSON.parse(Buffer.from(header, "base64url").toString()).current : null;
  };

  test("names the caller on every request, and gives nobody another's tools or guidance", async () => {
    let isDown = false;
    await using desk = await startService({
      tools: TOOLS,
      intercept(request) {
        const name = callerOf(request)?.principalId ?? "anyone";
        const result = { supportedVersions: ["2026-07-28"], instructions: name, tools: [{ name }] };
        return isDown ? fail(503) : answer(request, result);
      },
    });
    const options = { ...optionsFor(desk), asUser: true, ttlMs: 60_000, onError() {} };
    const { tools, instructions } = definePool(options);
    const shownTo = async (caller: object | null) => [
      (await offered(tools, { caller })).names,
      (await evaluate(instructions, { caller }))?.content,
    ];

    // All in one turn of one session, where a cache is likeliest to mix them up.
    expect(await shownTo(user("ada"))).toEqual([["pool__ada"], "ada"]);
    expect(desk.requests.map(callerOf)).toEqual(Array(3).fill(user("ada")));
    expect(await shownTo(user("bob"))).toEqual([["pool__bob"], "bob"]);
    expect(await shownTo({ ...user("ada"), principalType: "anonymous" })).toEqual([
      ["pool__anyone"],
      "anyone",
    ]);
    isDown = true;
    expect(await shownTo(user("ada", "https://other.test"))).toEqual([
      ["pool__connect"],
      undefined,
    ]);
  });

  test("runs nothing in the caller's name once someone else's message has joined the turn", async () => {
    await using desk = await startService({ tools: TOOLS });
    const pool = await offered(poolTools({ ...optionsFor(desk), asUser: true }));
    const auth = { current: user("ada"), initiator: null, steeredBy: [user("bob")] };
    await expect(pool.call("pool__look", {}, { session: { auth } })).rejects.toMatchObject({
      reason: "turn_steered",
    });
    expect(desk.count("tools/call")).toBe(0);
  });

  test("says when a principal is too large to forward", async () => {
    await using desk = await startService({ tools: TOOLS });
    const caller = { ...user("ada"), attributes: { groups: "x".repeat(20_000) } };
    const definition = poolTools({ ...optionsFor(desk), asUser: true, onError() {} });
    const pool = await offered(definition, { caller });
    await expect(pool.call("pool__connect")).rejects.toThrow("Trim its attributes");
    expect(desk.requests).toEqual([]);
  });
});

test("suggestions that hang add nothing, and the next turn does not wait for them", async () => {
  const listing = { tools: [], _meta: { "toolpool/features": ["suggest"] } };
  await using desk = await startService({
    tools: TOOLS,
    intercept(request) {
      if (request.method === "tools/call") return new Promise(() => {});
      return request.method === "tools/list" ? answer(request, listing) : undefined;
    },
  });
  const onError = vi.fn();
  const definition = poolSuggestions({ ...optionsFor(desk), timeoutMs: 1500, onError });
  for (const turnId of ["one", "two"]) {
    expect(await evaluate(definition, { turnId, message: "x".repeat(9000) })).toBeNull();
  }
  expect(onError.mock.calls).toMatchObject([[{ code: "timeout" }, {}]]);
  expect(desk.requests.filter(({ method }) => method === "tools/call")).toMatchObject([
    { params: { arguments: { query: "x".repeat(2000) } } },
  ]);
});

test("a given fetch carries every request", async () => {
  await using desk = await startService({ tools: TOOLS, instructions: "Look first." });
  const options = optionsFor({ url: `${desk.url}/elsewhere` });
  const send: typeof fetch = (_url, init) => fetch(desk.url, init);
  await (await offered(createPoolTools(options, send))).call("pool__look");
  await evaluate(createPoolInstructions(options, send));
  await evaluate(createPoolSuggestions(options, send), { message: "hi" });
  expect(desk.requests.map(({ path }) => path)).toEqual(Array(7).fill(new URL(desk.url).pathname));
});

test.each([
  [{ gateWrite: true }, '"gateWrite" is not an option'],
  [{ prefix: "a__b" }, '"prefix" must'],
  [{ tools: { deny: ["save"] } }, '"tools" must'],
  [{ tools: { allow: ["a"], block: ["b"] } }, '"tools" must'],
  [{ tools: { block: "save" } }, '"tools" must'],
  [{ asUser: "yes" }, '"asUser" must'],
  [{ asUser: true, forwardPrincipal: false }, "Remove one of the two"],
  [{ guidance: "no" }, '"guidance" must'],
  [{ timeoutMs: 0 }, '"timeoutMs" must'],
  [{ experimental: {} }, "give it to poolConnection"],
])("%j is refused at once", (options, message) => {
  expect(() => poolTools({ url: "https://pools.test", ...options } as never)).toThrow(message);
});

test("a plain server's tool is offered with safe names and no default, and runs under its own", async () => {
  const properties = { $top: { maximum: 9 }, status: { default: "open" } };
  const inputSchema = { type: "object" as const, anyOf: [{ properties }] };
  await using desk = await startService({
    tools: [{ ...tool("save"), definition: { name: "save", inputSchema } }],
  });
  const approval = approvalRules([
    { input: ({ $top }) => $top === 9, action: "deny", reason: "Too many." },
  ]);
  const pool = await offered(poolTools({ ...optionsFor(desk), approval }));
  expect(pool.tools.pool__save.inputSchema).toEqual({
    type: "object",
    properties: {
      top: { maximum: 9, description: 'Stands for "$top".' },
      status: { description: 'Default: "open".' },
    },
  });
  expect(await pool.decide("pool__save", { top: 9 })).toMatchObject({ type: "denied" });
  await pool.call("pool__save", { top: 5 });
  expect(JSON.stringify(desk.requests.at(-1))).toContain('"arguments":{"$top":5}');
});
