// Data past 256 KiB is checked and kept as bytes. It must come out as smaller data does.

import { join } from "node:path";
import { listen } from "@fixtures/services";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { rawHttp } from "../../test/raw-service.ts";
import { answerIn, codeOf, post, postLegacy, serve } from "../../test/setup.ts";
import { runForEve } from "../http/eve-connection.ts";
import { compactJson } from "./json-jobs.ts";
import { dataOf, writeJson } from "./json-text.ts";

const LONG_ID = "9007199254740993";
const rows = Array.from({ length: 9000 }, (_, n) => ({
  id: n % 8999 === 0 ? JSON.rawJSON(LONG_ID) : n,
  name: `café ${n}`,
  state: n === 4321 ? "rare" : "usual",
}));
const DATA = JSON.stringify({ rows, next: null });
const WHOLE = { "toolpool/whole": true };

async function poolOver(transport = "json", limits = {}, headers = {}) {
  const http = await listen(rawHttp());
  onTestFinished(() => http.close());
  const s =
    transport === "stdio"
      ? {
          command: process.execPath,
          args: [join(import.meta.dirname, "../../test/raw-service.ts"), "2025"],
        }
      : { url: `${http.url}/${transport}/2025/plain`, headers };
  const { url } = await serve(
    { s },
    { code: "read" },
    { limits: { catalogWaitMs: 30_000, ...limits } },
  );
  const send = (name: string, args: object, _meta = {}) =>
    post(url, "tools/call", { name, arguments: args, _meta });
  const call = async (name: string, args: object, _meta = {}) =>
    (await answerIn(send(name, args, _meta))).result;
  return { url, send, call };
}

const replyWith = (data: string, text?: string) => ({
  raw: `"result":{"content":${JSON.stringify(text ? [{ type: "text", text }] : [])},"structuredContent":${data}}`,
});

test.each(["json", "stream", "sse", "stdio"])(
  "over %s, large data is outlined, stored and passed on digit for digit",
  async (transport) => {
    const { send, call } = await poolOver(transport);
    const first = await (await send("s__get", replyWith(DATA))).text();
    expect(first).toContain(`"sample":{"rows":[{"id":${LONG_ID},"name":"café 0"`);
    const { resultId: id, ...outline } = JSON.parse(first).result.structuredContent;
    expect(outline).toMatchObject({
      totalBytes: Buffer.byteLength(DATA),
      shape: "{ rows: { id: number; name: string; state: string }[9000]; next: null }",
    });
    const rare = await call("read_result", { id, select: "rows[?state == 'rare'].id" });
    expect(rare.structuredContent).toEqual({ result: [4321] });
    expect(await (await send("s__get", replyWith(DATA), WHOLE)).text()).toContain(DATA);
  },
);

test("spacing, escapes and a second copy as text are not stored", async () => {
  const { call } = await poolOver();
  const spaced = JSON.stringify({ rows, next: null }, null, 2).replaceAll("é", "\\u00e9");
  const escaped = DATA.replaceAll("é", "\\u00e9");
  const onlySpaced = JSON.stringify({ rows, next: null }, null, 2);
  for (const reply of [replyWith(escaped), replyWith(onlySpaced), replyWith(spaced, DATA)]) {
    const { totalBytes } = (await call("s__get", reply)).structuredContent;
    expect(totalBytes).toBe(Buffer.byteLength(DATA));
  }
  const repeated = await call("s__get", replyWith(DATA, spaced));
  expect(repeated.structuredContent.totalBytes).toBe(Buffer.byteLength(spaced));
});

test("a large map is counted whole", async () => {
  const { call } = await poolOver();
  const byName = JSON.stringify(Object.fromEntries(rows.map((row) => [row.name, row])));
  const { shape } = (await call("s__get", replyWith(byName))).structuredContent;
  expect(shape).toMatch(/^Record<string, .* \/\* 9000 keys \*\/$/);
});

test("a large list reaches a 2025 client wrapped, by either route", async () => {
  const { url } = await poolOver();
  const params = { name: "s__get", arguments: replyWith(JSON.stringify(rows)), _meta: WHOLE };
  // A parameter that the direct route does not know sends the call through the SDK.
  for (const more of [{}, { stray: true }]) {
    const message = { id: 1, method: "tools/call", params: { ...params, ...more } };
    const { result } = await answerIn(postLegacy(url, message));
    expect(result.structuredContent.result).toHaveLength(9000);
    expect(result.content).toEqual([{ type: "text", text: JSON.stringify(rows) }]);
  }
});

test("a program and a repeated write get all of it", async () => {
  const { call, send } = await poolOver();
  const code = `const { rows } = await tools.s__get(${JSON.stringify(replyWith(DATA))});
    return [rows.length, rows.at(-1).id];`;
  const { structuredContent } = await call("execute_code", { code });
  expect(structuredContent.result).toEqual([9000, LONG_ID]);

  const write = () => send("s__write__put", { ...replyWith(DATA), _callId: "once" }, WHOLE);
  for (const reply of [await write(), await write()]) expect(await reply.text()).toContain(DATA);
});

test("large data that is not JSON, or nests too deeply, is refused", async () => {
  const { call } = await poolOver("json", { maxJsonDepth: 16 });
  for (const slip of ['"state":usual', '"state":"usual",', '"state":"usual"}},"id":{"a":{"b":1']) {
    const damaged = DATA.replace('"state":"rare"', slip);
    expect(codeOf(await call("s__get", replyWith(damaged))), slip).toBe("service_error");
  }
  const deep = DATA.replace('"rare"', "[".repeat(20) + "]".repeat(20));
  expect(codeOf(await call("s__get", replyWith(deep)))).toBe("reply_too_large");
});

test("of data that is given twice, the later counts, as for JSON.parse", async () => {
  const { call } = await poolOver();
  for (const key of [
    '"structuredContent":',
    '"structuredContent" :',
    '"structuredConten\\u0074":',
  ]) {
    const twice = replyWith(`${DATA},${key}{"later":true}`);
    expect((await call("s__get", twice)).structuredContent).toEqual({ later: true });
  }
});

test("data that holds the result's text among many other keys is all kept", async () => {
  const { call } = await poolOver();
  const report = "x".repeat(300_000);
  const others = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`k${n}`, n]));
  const first = await call("s__get", replyWith(JSON.stringify({ report, ...others }), report));
  const last = await call("read_result", { id: first.structuredContent.resultId, select: "k2099" });
  expect(last.structuredContent).toEqual({ result: 2099 });
});

test("a large member of _meta is passed on, and is held to the same depth", async () => {
  const { call } = await poolOver("json", { maxJsonDepth: 16 });
  const withMeta = (json: string) => ({
    raw: `"result":{"content":[{"type":"text","text":"ok"}],"_meta":{"widget":${json},"n":1}}`,
  });
  const { _meta } = await call("s__get", withMeta(DATA));
  expect([_meta.widget, _meta.n]).toEqual([JSON.parse(DATA), 1]);
  const deep = DATA.replace('"rare"', "[".repeat(20) + "]".repeat(20));
  expect(codeOf(await call("s__get", withMeta(deep)))).toBe("reply_too_large");
});

test("a secret is taken out of large data, its copy and _meta", async () => {
  const secret = "sk-Zq81LmT0pXw4Rb7NcV2yHd";
  const { send } = await poolOver("json", {}, { authorization: `Bearer ${secret}` });
  const leaky = DATA.replace("café 8000", secret);
  const raw = `${replyWith(leaky, leaky).raw.slice(0, -1)},"_meta":{"widget":${leaky}}}`;
  const sent = await (await send("s__get", { raw }, WHOLE)).text();
  expect([sent.includes(secret), sent.split("[redacted]").length - 1]).toEqual([false, 3]);
});

test.each(["json", "stdio"])(
  "over %s, too many values beside the data fail one call",
  async (transport) => {
    const { call } = await poolOver(transport);
    const many = `[${"0,".repeat(250_000)}0]`;
    for (const raw of [
      `"result":{"content":${many}}`,
      `"result":{"tools":[],"content":${many}}`,
      `"error":{"code":1,"data":${many}}`,
    ]) {
      const [{ text }] = (await call("s__get", { raw })).content;
      expect(text).toMatch(/^reply_too_large: .* over 250000 values outside its data/);
    }
    expect((await call("s__get", replyWith(many))).structuredContent.shape).toBe("number[250001]");
  },
);

test.each([10, 3e6])("a listing of %i bytes is no reply to a call", async (bytes) => {
  const { call } = await poolOver();
  const { content } = await call("s__get", { raw: `"result":{"tools":["${"x".repeat(bytes)}"]}` });
  expect(content[0].text).toContain("its reply is a listing");
});

test("eve's own connection gets large data with its long numbers quoted", async () => {
  const outcomeFor = async (result: CallToolResult) => {
    const run = runForEve(async () => ({ outcome: { status: "complete", result } }));
    return JSON.parse(JSON.stringify(await run({} as never, {} as never))).outcome.result;
  };
  for (const result of [
    { content: [], structuredContent: dataOf(compactJson(DATA)) },
    { content: [{ type: "text" as const, text: DATA }] },
  ]) {
    const { rows } = (await outcomeFor(result)).structuredContent;
    expect([rows.length, rows[0].id, rows[1].id]).toEqual([9000, LONG_ID, 1]);
  }
});

test.for([0, 1])(
  "large strings and data are written as they are, with a cut %i into an emoji",
  async (shift) => {
    const text = `${"x".repeat(shift)}${"😀".repeat(2 ** 18)}\ud800"\\\n`;
    const exact = "y".repeat(2 ** 19);
    const value = { first: text, data: dataOf(compactJson(DATA)), rest: [exact, "small"] };
    const pieces = await writeJson(value);
    const sent = Buffer.concat(pieces.map((piece) => Buffer.from(piece))).toString();
    expect(sent).toContain(DATA);
    expect(JSON.parse(sent)).toEqual({ ...value, data: JSON.parse(DATA) });
  },
);

test.for(["{}", '{"34":0}', '{"34" :0}', '{"\\u00334":0}', "1e999"])(
  "a list of %s, which would fill the heap, is not parsed",
  (item) => {
    const json = `[${`${item},`.repeat(30_000_000 / item.length)}0]`;
    expect(() => compactJson(json)).toThrow("It would not fit in memory.");
  },
);
