// One caller's large results are bounded together, and leave room for everybody else's.
import { text } from "node:stream/consumers";
import { listen, tool } from "@fixtures/services";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { QUIET, sharedPool } from "../../test/neighbours.ts";
import { rawHttp } from "../../test/raw-service.ts";
import { answerIn, codeOf, post, serve, service, TOKEN, twoAgents } from "../../test/setup.ts";
import { createSqliteStore } from "../store/sqlite-store.ts";

const MiB = 1024 ** 2;
const TOOLS = [
  { name: "get", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } },
  { name: "put", inputSchema: { type: "object" } },
];
const parameters = ["bytes", "lingers"].map((name) => ({ name, in: "query", schema: {} }));
const DOCUMENT = {
  openapi: "3.1.0",
  info: { title: "s", version: "1" },
  paths: {
    "/api": { get: { operationId: "get", parameters }, put: { operationId: "put", parameters } },
  },
};

/** Each reply has `bytes` bytes. One that `lingers` keeps back its end until `finish()`. */
async function lingeringService(kind: string) {
  const ended = Promise.withResolvers<void>();
  const called: string[] = [];
  const http = await listen(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://127.0.0.1");
    const send = async (type: string, start: string, args: any, end: string) => {
      response.writeHead(200, { "content-type": type });
      response.write(start + "x".repeat(Number(args.bytes ?? 0)));
      if (args.lingers) await ended.promise;
      response.end(end);
    };
    if (pathname === "/api") return send("text/plain", "", Object.fromEntries(searchParams), "");
    if (pathname === "/doc") return send("application/json", JSON.stringify(DOCUMENT), {}, "");
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = JSON.parse(await text(request));
    if (id === undefined) return response.writeHead(202).end();
    if (method === "server/discover") return response.writeHead(400).end();
    const [type, open] =
      kind === "events" ? ["text/event-stream", "data: "] : ["application/json", ""];
    const start = `${open}{"jsonrpc":"2.0","id":${id},"result":`;
    if (method === "tools/call") {
      called.push(params.name);
      return send(
        type,
        `${start}{"content":[{"type":"text","text":"`,
        params.arguments,
        '"}]}}\n\n',
      );
    }
    const serverInfo = { name: "s", version: "1" };
    const hello = { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo };
    const result = method === "initialize" ? hello : { tools: TOOLS };
    return send(type, start + JSON.stringify(result), {}, "}\n\n");
  });
  onTestFinished(() => {
    ended.resolve();
    return http.close();
  });
  return { url: http.url, called, finish: () => ended.resolve() };
}

test.each(["json", "events", "api"])(
  "while one agent's %s replies fill its share, only its own large ones fail",
  async (kind) => {
    const { url, finish } = await lingeringService(kind);
    const apis = kind === "api" ? { s: { openapi: `${url}/doc`, baseUrl: url } } : undefined;
    const pool = await serve(
      apis ? {} : { s: { url } },
      { servers: ["s"], agents: ["tester", "second"] },
      { apis, agents: twoAgents.agents, limits: { maxBufferedBytes: MiB, catalogWaitMs: 30_000 } },
    );
    const [own, other] = [await pool.connect(), await pool.connect({ token: twoAgents.token })];
    const large = { bytes: 400_000 };

    // Alone, a reply may be larger than the share.
    const held = own.call("s__get", { bytes: 3 * MiB, lingers: true });
    await expect.poll(async () => codeOf(await own.call("s__get", large))).toBe("reply_too_large");
    expect((await own.call("s__get", large)).content[0].text).toContain("maxBufferedBytes");
    expect(codeOf(await own.call("s__write__put", large))).toBe("outcome_unknown");
    expect(codeOf(await own.call("s__get", { bytes: 100_000 }))).toBe("no error");
    expect(codeOf(await other.call("s__get", large))).toBe("no error");

    finish();
    expect((await held).structuredContent.totalBytes).toBe(3 * MiB);
    expect(codeOf(await own.call("s__get", large))).toBe("no error");
  },
);

async function smallShare(settings: object = {}) {
  const service = await lingeringService("json");
  const limits = { maxBufferedBytes: MiB, maxResultBytes: 4 * MiB, catalogWaitMs: 30_000 };
  const pool = await serve({ s: { url: service.url } }, settings, { limits });
  const client = await pool.connect();
  /** Fills the share with one reply. Resolves to the function that frees it. */
  async function fill() {
    const held = client.call("s__get", { bytes: 3 * MiB, lingers: true });
    const ask = async () => codeOf(await client.call("s__get", { bytes: 400_000 }));
    await expect.poll(ask).toBe("reply_too_large");
    return () => {
      service.finish();
      return held;
    };
  }
  return { ...service, poolUrl: pool.url, client, fill };
}

test("a repeated write's large outcome is refused while the share is full, and the write runs once", async () => {
  const { client, called, fill } = await smallShare();
  const write = () => client.call("s__write__put", { bytes: 400_000, _callId: "once" });
  expect((await write()).content[0].text).toHaveLength(400_000);

  const free = await fill();
  const refused = await write();
  expect(codeOf(refused)).toBe("reply_too_large");
  expect(refused.content[0].text).toContain("has already run");

  await free();
  expect((await write()).content[0].text).toHaveLength(400_000);
  expect(called.filter((name) => name === "put")).toHaveLength(1);
});

test("a program's large arguments count against the share, and are not sent when it is full", async () => {
  const { client, called, fill } = await smallShare({ code: "write" });
  const put = async (rows: number) => {
    const code = `return tools.s__write__put({ rows: Array(${rows}).fill({}) }).then(() => "sent", (error) => error.code)`;
    return JSON.stringify(await client.call("execute_code", { code }));
  };
  const free = await fill();
  expect(await put(20_000)).toContain("service_busy");
  expect(called).not.toContain("put");
  expect(await put(10)).toContain("sent");

  await free();
  expect(await put(20_000)).toContain("sent");
});

test.each([
  ["text", "x".repeat(60_000), 200],
  ["empty objects", Array.from({ length: 20_000 }, () => ({})), 429],
])(
  "a request counts as the memory that it takes once parsed: 60 kB of %s",
  async (_, rows, next) => {
    const { poolUrl, called, finish } = await smallShare();
    const get = (args: object) => post(poolUrl, "tools/call", { name: "s__get", arguments: args });
    const held = answerIn(get({ rows, lingers: true }));
    await expect.poll(() => called).toEqual(["get"]);
    expect((await get({})).status).toBe(next);

    finish();
    expect((await held).result.isError).toBeFalsy();
    expect((await get({})).status).toBe(200);
  },
);

test("one agent's searches in a large result are read two at a time, and another's passes them", async () => {
  const http = await listen(rawHttp());
  onTestFinished(() => http.close());
  const real = createSqliteStore(undefined, 64 * MiB);
  const opened = Promise.withResolvers<void>();
  let wholeReads = 0;
  const readResult: typeof real.readResult = async (key, offset, length) => {
    if (length > MiB && key.includes("tester")) {
      wholeReads += 1;
      await opened.promise;
    }
    return real.readResult(key, offset, length);
  };
  const pool = await serve(
    { s: { url: `${http.url}/json/2025/plain` } },
    { agents: ["tester", "second"] },
    {
      agents: twoAgents.agents,
      limits: { maxQueuedCalls: 3, catalogWaitMs: 30_000 },
      options: { store: { ...real, readResult } },
    },
  );
  const searcher = async (token?: string) => {
    const client = await pool.connect({ token });
    const id = (await client.call("s__get", { bytes: 400_000 })).structuredContent.resultId;
    return async () => codeOf(await client.call("read_result", { id, find: "y" }));
  };
  const [own, other] = [await searcher(), await searcher(twoAgents.token)];

  const flood = Array.from({ length: 6 }, own);
  expect(await Promise.race(flood)).toBe("service_busy");
  expect(await other()).toBe("no error");
  expect(wholeReads).toBe(2);
  opened.resolve();
  expect((await Promise.all(flood)).filter((code) => code === "no error")).toHaveLength(5);
});

const sized = (name: string, readOnly: boolean) =>
  tool(name, {
    readOnly,
    input: { size: z.number() },
    run: ({ size }) => ({ text: "x".repeat(size) }),
  });

test("an agent that fills the result store loses its own results", async () => {
  const crm = await service({ tools: [sized("dump", true)] });
  const { call } = await sharedPool({ url: crm.url }, { maxStoredBytes: 200_000 });
  const dump = async (as = {}) =>
    (await call("crm__dump", { size: 30_000 }, as)).structuredContent.resultId;
  const [quiet, noisy] = [await dump(QUIET), await dump()];
  for (let n = 0; n < 10; n++) await dump();
  expect(codeOf(await call("read_result", { id: quiet }, QUIET))).toBe("no error");
  expect(codeOf(await call("read_result", { id: noisy }))).toBe("result_not_found");
});

test("an agent that fills its share of write records is refused alone, and keeps its outcomes", async () => {
  const crm = await service({ tools: [sized("save", false)] });
  const { call } = await sharedPool({ url: crm.url }, { maxWriteRecordBytes: 3000 });
  const save = async (_callId: string, as = {}) =>
    codeOf(await call("crm__write__save", { size: 300, _callId }, as));
  const codes = [];
  for (let n = 0; n < 6; n++) codes.push(await save(`k${n}`));
  expect([codes[0], codes[5]]).toEqual(["no error", "too_many_writes"]);
  expect([await save("k0"), await save("k9", QUIET)]).toEqual(["no error", "no error"]);
});

test("a client that never reads is refused once its replies fill its share", async () => {
  const crm = await service({ tools: [sized("dump", true)] });
  const { server } = await sharedPool(
    { url: crm.url },
    { maxResultBytes: 1e7, maxBufferedBytes: 2 * 1024 ** 2 },
  );
  const ask = (token = TOKEN) =>
    server.fetch(
      new Request("http://localhost/agent/main", {
        method: "POST",
        headers: {
          authorization: `Bearer ${token}`,
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
        },
        body: JSON.stringify({
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name: "crm__dump", arguments: { size: 600_000 } },
        }),
      }),
    );
  const unread = [await ask(), await ask()];
  await expect.poll(async () => (await ask()).status).toBe(429);
  expect(codeOf((await answerIn(ask(twoAgents.token))).result)).toBe("no error");
  expect((await answerIn(unread[0] as Response)).result.structuredContent.text).toHaveLength(
    600_000,
  );
  await unread[1]?.body?.cancel();
  expect((await ask()).status).toBe(200);
});
