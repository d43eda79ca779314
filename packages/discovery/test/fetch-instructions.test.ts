import { inspect } from "node:util";
import { fail, type ReceivedRequest, startEndpoint, startService } from "@fixtures/services";
import { afterEach, describe, expect, test, vi } from "vitest";
import { DiscoveryError, fetchInstructions } from "../src/index.ts";

const TOKEN = "marked-token-5f0c2a9e71";
const hang = () => new Promise<never>(() => {});
const result = ({ id }: ReceivedRequest, value: object, headers = {}) =>
  Response.json({ jsonrpc: "2.0", id, result: value }, { headers });
const rpcError = (id: unknown, code: number, status = 200) =>
  Response.json({ jsonrpc: "2.0", id, error: { code, message: TOKEN } }, { status });

function openStream(chunks: string[], headers: Record<string, string> = {}) {
  const body = new ReadableStream({
    async pull(controller) {
      await new Promise(setImmediate);
      controller.enqueue(Buffer.from(chunks.shift() ?? (await hang()), "latin1"));
    },
  });
  return new Response(body, { headers: { "content-type": "text/event-stream", ...headers } });
}

const steps = (endpoint: { requests: ReceivedRequest[] }) =>
  endpoint.requests.map(({ method, httpMethod }) => method ?? httpMethod);

afterEach(() => void vi.useRealTimers());

describe("against the real SDKs", () => {
  test("a 2026 server is asked once", async () => {
    await using service = await startService({
      tools: [],
      instructions: "Be brief.",
      tokens: [TOKEN],
    });
    const getToken = vi.fn(() => TOKEN);

    expect(await fetchInstructions({ url: service.url, getToken, clientName: "me" })).toBe(
      "Be brief.",
    );
    expect(steps(service)).toEqual(["server/discover"]);
    expect(service.requests[0]?.params).toMatchObject({
      _meta: { "io.modelcontextprotocol/clientInfo": { name: "me" } },
    });
    expect(getToken.mock.calls).toEqual([[]]);
  });

  test("a 2025 server gets the handshake, and its session is closed", async () => {
    await using service = await startService({ sdk: "v1", tools: [], instructions: "Be kind." });
    let reads = 0;

    expect(await fetchInstructions({ url: service.url, getToken: () => `t${++reads}` })).toBe(
      "Be kind.",
    );
    expect(steps(service)).toEqual(["server/discover", "initialize", "DELETE"]);
    expect(service.requests.map(({ headers }) => headers.authorization)).toEqual([
      "Bearer t1",
      "Bearer t2",
      "Bearer t3",
    ]);
    const sessionId = service.requests[2]?.headers["mcp-session-id"] ?? "";
    const reuse = await fetch(service.url, { headers: { "mcp-session-id": sessionId } });
    expect(reuse.status).toBe(404);
  });

  test.each(["v1", "v2"] as const)("a %s server without guidance gives undefined", async (sdk) => {
    await using service = await startService({ sdk, tools: [] });
    expect(await fetchInstructions({ url: service.url })).toBeUndefined();
    expect(service.count("initialize")).toBe(1);
  });

  test.each(["v1", "v2"] as const)("a %s server's 401 is a refused credential", async (sdk) => {
    await using service = await startService({ sdk, tools: [], tokens: ["right"] });
    await expect(
      fetchInstructions({ url: service.url, getToken: () => "wrong" }),
    ).rejects.toMatchObject({
      code: "credential_refused",
      status: 401,
    });
  });

  test("discovery can be switched off", async () => {
    await using service = await startService({ sdk: "v1", tools: [], instructions: "Hi." });
    await fetchInstructions({ url: service.url, protocolVersionDiscovery: false });
    expect(steps(service)).toEqual(["initialize", "DELETE"]);
  });
});

describe("falling back to initialize", () => {
  test.each<[string, (request: ReceivedRequest) => Response]>([
    ["no instructions", (r) => result(r, {})],
    ["blank instructions", (r) => result(r, { instructions: " \n" })],
    ["instructions that are not text", (r) => result(r, { instructions: 7 })],
    ["an unknown method", (r) => rpcError(r.id, -32601)],
    ["a parse error with a null id", () => rpcError(null, -32700)],
    ["HTTP 400", (r) => rpcError(r.id, -32022, 400)],
    ["HTTP 401", () => fail(401)],
    ["HTTP 500", () => fail(500)],
    ["HTTP 204", () => fail(204)],
    ["an empty 200", () => new Response("")],
    ["plain text", () => new Response("OK")],
    [
      "a stream with no reply",
      () => new Response(": hi\n\n", { headers: { "content-type": "text/event-stream" } }),
    ],
  ])("after %s", async (_name, answer) => {
    await using endpoint = await startEndpoint((r) =>
      r.method === "initialize" ? result(r, { instructions: "Old era." }) : answer(r),
    );
    expect(await fetchInstructions({ url: endpoint.url })).toBe("Old era.");
    expect(steps(endpoint)).toEqual(["server/discover", "initialize"]);
  });

  test("never after a network error", async () => {
    await using endpoint = await startEndpoint((r) => {
      r.drop();
      return hang();
    });
    await expect(fetchInstructions({ url: endpoint.url })).rejects.toMatchObject({
      code: "network_error",
    });
    expect(steps(endpoint)).toEqual(["server/discover"]);
  });

  test("a 401 evicts the token first", async () => {
    await using service = await startService({
      sdk: "v1",
      tools: [],
      instructions: "In.",
      tokens: ["new"],
    });
    let token = "old";
    const evictToken = () => void (token = "new");
    expect(await fetchInstructions({ url: service.url, getToken: () => token, evictToken })).toBe(
      "In.",
    );
  });

  test("a failing handshake is an error, not an absence of guidance", async () => {
    await using endpoint = await startEndpoint((r) =>
      r.method === "initialize" ? fail(503) : result(r, {}),
    );
    await expect(fetchInstructions({ url: endpoint.url })).rejects.toMatchObject({
      code: "http_error",
      status: 503,
    });
  });

  test.each([
    [400, 405, 400],
    [503, 400, 503],
    [400, 503, 503],
    [204, 404, 404],
  ])("after HTTP %i and then %i, the error is %i", async (first, second, status) => {
    await using endpoint = await startEndpoint((r) =>
      fail(r.method === "initialize" ? second : first),
    );
    await expect(fetchInstructions({ url: endpoint.url })).rejects.toMatchObject({
      code: "http_error",
      status,
    });
  });

  test("the session is closed with the agreed version, and a failure to close costs nothing", async () => {
    await using endpoint = await startEndpoint((r) => {
      if (r.httpMethod === "DELETE") r.drop();
      if (r.method !== "initialize") return fail(400);
      return result(
        r,
        { protocolVersion: "2025-06-18", instructions: "Hi." },
        { "mcp-session-id": "s1" },
      );
    });
    expect(await fetchInstructions({ url: endpoint.url })).toBe("Hi.");
    expect(endpoint.requests[2]?.headers).toMatchObject({
      "mcp-session-id": "s1",
      "mcp-protocol-version": "2025-06-18",
    });
  });

  test("the session is closed when its reply never comes", async () => {
    await using endpoint = await startEndpoint((r) =>
      r.method === "initialize"
        ? openStream([": wait\n\n"], { "mcp-session-id": "s1" })
        : fail(400),
    );
    await expect(fetchInstructions({ url: endpoint.url, timeoutMs: 1000 })).rejects.toMatchObject({
      code: "timeout",
    });
    expect(steps(endpoint)).toEqual(["server/discover", "initialize", "DELETE"]);
  });
});

test("reads SSE split anywhere, with CRLF and noise, and closes the stream at the reply", async () => {
  const events = [
    ": hello\r\n\r\nid: 0\r\ndata:\r\n\r\n",
    'data: {"jsonrpc":"2.0","method":"notifications/message"}\r\n\r\n',
    'event: message\r\ndata: {"jsonrpc":"2.0","id":1,\r\ndata: "result":{"instructions":"こんにちは"}}\r\n\r\n',
  ];
  const bytes = Buffer.from(events.join("")).toString("latin1").split("");
  await using endpoint = await startEndpoint(() => openStream(bytes));

  expect(await fetchInstructions({ url: endpoint.url })).toBe("こんにちは");
  await expect.poll(() => endpoint.requests[0]?.signal.aborted).toBe(true);
});

describe("an SSE reply is read", () => {
  const data = (id: unknown, instructions = "Ours.") =>
    `data: ${JSON.stringify({ jsonrpc: "2.0", id, result: { instructions } })}`;
  const closed = (text: string) =>
    new Response(text, { headers: { "content-type": "Text/Event-Stream; charset=utf-8" } });

  test.each<[string, (id: any) => Response]>([
    ["with no blank line before the end", (id) => closed(`${data(id)}\n`)],
    ["with no line end at all", (id) => closed(data(id))],
    ["after a BOM", (id) => closed(`\uFEFF${data(id)}\n\n`)],
    ["with CR as line end", (id) => openStream([`retry: 5\r${data(id)}\r\r`])],
    ["after another request's", (id) => openStream([`${data(99, "No.")}\n\n${data(id)}\n\n`])],
    ["with its id as text", (id) => openStream([`${data(String(id))}\n\n`])],
    [
      "after a request of the server's, and an event that is not JSON",
      (id) =>
        openStream([
          `data: {"id":${id},"method":"ping"}\n\nevent: ping\ndata: hi\n\n${data(id)}\n\n`,
        ]),
    ],
  ])("%s", async (_name, answer) => {
    await using endpoint = await startEndpoint(({ id }) => answer(id));
    expect(await fetchInstructions({ url: endpoint.url })).toBe("Ours.");
    expect(steps(endpoint)).toEqual(["server/discover"]);
  });
});

describe("time", () => {
  test.each([
    ["headers", hang],
    ["body", () => openStream([": working\n\n"])],
  ])("a request has 5 s for its %s, and a timeout never falls back", async (_part, answer) => {
    const arrived = Promise.withResolvers<void>();
    await using endpoint = await startEndpoint(() => {
      arrived.resolve();
      return answer();
    });
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const onError = vi.fn();
    const asking = fetchInstructions({ url: endpoint.url }).catch(onError);
    await arrived.promise;

    await vi.advanceTimersByTimeAsync(4999);
    expect(onError).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(1);
    await asking;
    expect(onError.mock.calls).toMatchObject([[{ code: "timeout" }]]);
    expect(steps(endpoint)).toEqual(["server/discover"]);
  });

  test("the handshake has 5 s of its own", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    await using endpoint = await startEndpoint(async (r) => {
      await vi.advanceTimersByTimeAsync(4000);
      return r.method === "initialize" ? result(r, { instructions: "Slow." }) : fail(404);
    });
    expect(await fetchInstructions({ url: endpoint.url })).toBe("Slow.");
  });

  test("a getToken that hangs runs into the same deadline", async () => {
    await using endpoint = await startEndpoint(hang);
    const asking = fetchInstructions({ url: endpoint.url, getToken: hang, timeoutMs: 20 });
    await expect(asking).rejects.toMatchObject({ code: "timeout" });
  });

  test("cancelling rejects with the signal's reason", async () => {
    const cancel = new AbortController();
    const reason = new Error("stop");
    await using endpoint = await startEndpoint(() => {
      cancel.abort(reason);
      return hang();
    });
    await expect(fetchInstructions({ url: endpoint.url, signal: cancel.signal })).rejects.toBe(
      reason,
    );
    expect(steps(endpoint)).toEqual(["server/discover"]);
  });
});

describe("limits", () => {
  test("an endless reply is refused at 1 MiB", async () => {
    const endless = () => new ReadableStream({ pull: (c) => c.enqueue(Buffer.alloc(65_536, " ")) });
    await using endpoint = await startEndpoint(() => new Response(endless()));
    await expect(fetchInstructions({ url: endpoint.url })).rejects.toMatchObject({
      code: "reply_too_large",
      message: expect.stringContaining("1048576"),
    });
  });

  test("instructions are measured in bytes, up to 64 KiB", async () => {
    let instructions = "é".repeat(32_768);
    await using endpoint = await startEndpoint((r) => result(r, { instructions }));
    expect(await fetchInstructions({ url: endpoint.url })).toBe(instructions);
    instructions += "!";
    await expect(fetchInstructions({ url: endpoint.url })).rejects.toMatchObject({
      code: "instructions_too_large",
    });
    expect(await fetchInstructions({ url: endpoint.url, maxInstructionsBytes: 70_000 })).toBe(
      instructions,
    );
  });

  test.each([
    { url: "example.com" },
    { url: "ftp://localhost" },
    { url: "http://a:b@localhost" },
    { timeoutMs: NaN },
  ])("refuses the option %j", async (option) => {
    await expect(fetchInstructions({ url: "http://localhost", ...option })).rejects.toMatchObject({
      code: "invalid_option",
    });
  });
});

describe("redirects", () => {
  const redirect = (location: string, status = 307) =>
    new Response(null, { status, headers: { location } });

  test.each([301, 302, 307, 308])("follows a %i within the origin", async (status) => {
    await using endpoint = await startEndpoint((r) =>
      r.path === "/mcp" ? redirect("/mcp/", status) : result(r, { instructions: "Here." }),
    );
    expect(await fetchInstructions({ url: `${endpoint.url}/mcp`, getToken: () => TOKEN })).toBe(
      "Here.",
    );
    expect(steps(endpoint)).toEqual(["server/discover", "server/discover"]);
    expect(endpoint.requests[1]?.headers.authorization).toBe(`Bearer ${TOKEN}`);
  });

  test("sends nothing to another origin, and gives up on a loop", async () => {
    await using other = await startEndpoint((r) => result(r, { instructions: "Elsewhere." }));
    await using endpoint = await startEndpoint((r) =>
      redirect(r.path === "/loop" ? "/loop" : other.url),
    );
    for (const path of ["/away", "/loop"]) {
      await expect(
        fetchInstructions({ url: endpoint.url + path, getToken: () => TOKEN }),
      ).rejects.toMatchObject({
        code: "http_error",
        status: 307,
      });
    }
    expect(other.requests).toEqual([]);
  });
});

describe("tokens", () => {
  test.each([
    `${TOKEN}\r\n`,
    `Bearer ${TOKEN}`,
    `"Bearer ${TOKEN}"\n`,
    `'${TOKEN}'`,
    `\uFEFF bearer  ${TOKEN}\n`,
  ])("cleans %j", async (token) => {
    await using service = await startService({ tools: [], instructions: "In.", tokens: [TOKEN] });
    expect(await fetchInstructions({ url: service.url, getToken: () => token })).toBe("In.");
  });

  test.each<[string, () => any, (r: ReceivedRequest) => Response]>([
    ["invalid_token", () => `${TOKEN}\nrest`, () => fail(500)],
    ["invalid_token", () => ({ token: TOKEN }), () => fail(500)],
    ["credential_unavailable", () => "Bearer ", () => fail(500)],
    ["credential_unavailable", () => Promise.reject(new Error(TOKEN)), () => fail(500)],
    ["credential_refused", () => TOKEN, () => fail(403, TOKEN)],
    ["http_error", () => TOKEN, () => fail(500, TOKEN)],
    ["invalid_reply", () => TOKEN, (r) => rpcError(r.id, -32603)],
    ["invalid_reply", () => TOKEN, () => new Response(TOKEN)],
  ])("%s does not hold the token", async (code, getToken, answer) => {
    await using endpoint = await startEndpoint(answer);
    const error = await fetchInstructions({ url: `${endpoint.url}?key=${TOKEN}`, getToken }).catch(
      (e) => e,
    );
    expect(DiscoveryError.is(error) && error.code).toBe(code);
    expect(inspect(error, { depth: null })).not.toContain(TOKEN);
  });

  test("guidance that echoes the token loses it", async () => {
    await using endpoint = await startEndpoint((r) =>
      result(r, { instructions: `You sent ${r.headers.authorization}` }),
    );
    expect(await fetchInstructions({ url: endpoint.url, getToken: () => TOKEN })).toBe(
      "You sent Bearer [redacted]",
    );
  });
});
