import { readCompact } from "@fixtures/scripted-model/read-compact";
import { tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { serve, service } from "../../../test/setup.ts";

const ticket = (id: number) => ({
  id,
  subject: `Printer ${id} is out of paper`,
  status: "open",
  url: `https://api.example.com/tickets/${id}`,
  comments_url: `https://api.example.com/tickets/${id}/comments`,
});
const tickets = (count: number) => Array.from({ length: count }, (_, n) => ticket(n + 100));
const unlinked = (count: number) =>
  tickets(count).map(({ id, subject, status }) => ({ id, subject, status }));
const asText = (text: string) => ({ content: [{ type: "text", text }] });
const NOTE = /\n\(API and avatar links left out\. Original: read_result id ([\w-]+)\)$/;

async function poolOver(answer: object, pool = {}, options = {}) {
  const get = { ...tool("get", { readOnly: true }), call: async (): Promise<any> => answer };
  const crm = await service({ tools: [get] });
  const served = await serve({ crm: { url: crm.url } }, { surface: "meta", ...pool }, options);
  const client = await served.connect();
  const { call } = client;
  const ask = async (name: string, args: Record<string, unknown>) => {
    const _meta = { "toolpool/compact": true };
    const result: any = await client.callTool({ name, arguments: args, _meta });
    return { ...result, text: result._meta?.["toolpool/text"] as string };
  };
  return { call, ask, get: (more = {}) => ask("call_tool", { name: "crm__get", ...more }) };
}

test("only a host that asks gets the text, and the result stays as it is", async () => {
  const answer = asText(JSON.stringify(tickets(9), null, 2));
  const { get, call } = await poolOver(answer);
  const { content, text } = await get();
  expect(content).toEqual(answer.content);
  expect(readCompact(text.replace(NOTE, ""))).toEqual(unlinked(9));
  expect(JSON.stringify(await call("call_tool", { name: "crm__get" }))).not.toContain(
    "toolpool/text",
  );
});

test("read_result gives what was left out, by the id that the text names", async () => {
  const original = JSON.stringify(tickets(9), null, 2);
  const { get, ask } = await poolOver(asText(original));
  const id = NOTE.exec((await get()).text)?.[1];
  const page = await ask("read_result", { id });
  expect(page.structuredContent).toEqual({ text: original });
  expect([undefined, `${original}\n(The end.)`]).toContain(page.text);
  const selected = await ask("read_result", { id, select: "@" });
  expect(readCompact(selected.text)).toEqual({ result: tickets(9) });
});

test("nothing is left out of what the model selected, or of a program's result", async () => {
  const { get, ask } = await poolOver(asText(JSON.stringify(tickets(9))), { code: "read" });
  expect(readCompact((await get({ select: "@" })).text)).toEqual({ result: tickets(9) });
  const { text } = await ask("execute_code", { code: "return tools.crm__get({})" });
  expect(readCompact(text)).toEqual({ result: tickets(9) });
});

test.each([
  ["the store does not last", { options: { ephemeral: true } }],
  ["the store has no room", { limits: { maxStoredBytes: 100 } }],
])("nothing is left out where %s", async (_name, options) => {
  const { get } = await poolOver(asText(JSON.stringify(tickets(9))), {}, options);
  expect(readCompact((await get()).text)).toEqual(tickets(9));
});

test.each<[string, object, object?]>([
  ["compactResults is false", asText(JSON.stringify(tickets(9))), { compactResults: false }],
  ["it would be no shorter", asText(JSON.stringify({ body: "Some words. ".repeat(50) }))],
  ["the result is an error", { ...asText(JSON.stringify(tickets(9))), isError: true }],
  ["the service sent one itself", { ...asText("Paid."), _meta: { "toolpool/text": "Not paid." } }],
])("there is no text if %s", async (_name, answer, pool) => {
  const { get } = await poolOver(answer, pool);
  expect(await get()).toMatchObject({ content: (answer as any).content, text: undefined });
});

test("a file keeps its characters, whole or on pages, since an edit must quote them", async () => {
  for (const count of [9, 200]) {
    const content = JSON.stringify(tickets(count), null, 2);
    const { get, ask } = await poolOver({ ...asText(content), structuredContent: { content } });
    const read = await get({ arguments: { path: "tickets.json" } });
    const id = read.structuredContent.resultId;
    const { text } = id ? await ask("read_result", { id }) : read;
    expect(text).toBe(id ? `${content}\n(The end.)` : content);
  }
});

test("an outline loses its sample if that is long, and its value keeps it", async () => {
  const wide = tickets(180).map((row) => ({ ...row, first: row, second: row }));
  const { text, structuredContent } = await (await poolOver(asText(JSON.stringify(wide)))).get();
  const { sample, ...rest } = structuredContent;
  expect(sample).toHaveLength(1);
  expect(JSON.parse(text)).toEqual(rest);
});

test("a large text starts with a few whole lines, and goes on at their nextOffset", async () => {
  const lines = tickets(1500)
    .map(({ subject }) => `${subject} — sorry\n`)
    .join("");
  const { get, ask } = await poolOver(asText(lines));
  const { text, resultId: id, nextOffset: offset } = JSON.parse((await get()).text);
  expect(text).toMatch(/^(?:.+\n){5,20}$/);
  expect(text + (await ask("read_result", { id, offset })).structuredContent.text).toBe(lines);
});

test("the pages of a large result are tables, and hold every row", async () => {
  const { get, ask } = await poolOver(asText(JSON.stringify(tickets(800))));
  const id = /resultId"?:"([\w-]+)"/.exec(JSON.stringify((await get()).structuredContent))?.[1];
  let read = "";
  for (let offset: string | undefined = "0"; offset; ) {
    const { text } = await ask("read_result", { id, offset: Number(offset) });
    expect(text).toContain(
      'each with {status:"open"} and the columns id,subject,url,comments_url:',
    );
    const [end = "", next] =
      /\n\(Reformatted\. (?:nextOffset: (\d+)|The end\.)\)$/.exec(text) ?? [];
    expect(text.slice(0, -end.length)).toMatch(/comments"(?:\n[,\]])?$/);
    read += text;
    offset = next;
  }
  for (const { subject, comments_url } of tickets(800)) {
    expect(read).toContain(subject);
    expect(read).toContain(comments_url);
  }
});
