import { PassThrough, Readable } from "node:stream";
import { expect, test } from "vitest";
import { readEvents } from "./read-events.ts";

const MiB = 1024 ** 2;
const reply = (id: number, length: number) =>
  JSON.stringify({ jsonrpc: "2.0", id, result: { text: "é".repeat(length) } });
const LARGE = reply(1, 200_000);

function inChunks(text: string, size: number) {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

/** Each message as its id with its text's length, or with its error. */
function read(body: Readable, reader = {}) {
  const got: unknown[] = [];
  const onEvent = (_event: unknown, message: any) =>
    message && got.push([message.id, message.error?.message ?? message.result.text.length]);
  return { got, done: readEvents(body, { maxEventBytes: MiB, onEvent, ...reader }) };
}

test.each([
  ["one line", `event: message\ndata: ${LARGE}\n\n`],
  ["one line with no space, and CRLF", `data:${LARGE}\r\nid: 7\r\n\r\n`],
  ["one line after a byte order mark", `\uFEFFdata: ${LARGE}\r\r`],
  ["two lines", `data: ${LARGE.replace(",", ",\ndata: ")}\n\n`],
  ["one line after a large comment", `: ${"x".repeat(300_000)}\ndata: ${LARGE}\n\n`],
  ["one line with no end", `data: ${LARGE}`],
])("a large event in %s arrives whole, however the stream is cut", async (_form, text) => {
  for (const size of [1001, 65_536, MiB]) {
    const { got, done } = read(Readable.from(inChunks(text, size)));
    await done;
    expect(got).toEqual([[1, 200_000]]);
  }
});

test.each(["", "\n"])(
  "a large event that ends in %j arrives while its stream stays open",
  async (end) => {
    const body = new PassThrough();
    const { got, done } = read(body);
    for (const chunk of inChunks(`data: ${LARGE}${end}`, 65_536)) body.write(chunk);
    await expect.poll(() => got, { timeout: 20_000 }).toEqual([[1, 200_000]]);
    body.end(`\n\ndata: ${reply(2, 1)}\n\n`);
    await done;
    expect(got.slice(1)).toEqual([[2, 1]]);
  },
);

test("a large event that falls silent half way, on a brace, still arrives whole", async () => {
  const body = new PassThrough();
  const { got, done } = read(body);
  body.write(`data: ${LARGE.slice(0, -1)}`);
  await new Promise((resolve) => setTimeout(resolve, 200));
  body.end("}\n\n");
  await done;
  expect(got).toEqual([[1, 200_000]]);
});

test("on a shared stream, an oversize reply fails only its own call", async () => {
  const text = [reply(1, MiB), reply(2, 5)].map((one) => `data: ${one}\n\n`).join("");
  const { got, done } = read(Readable.from(inChunks(text, 65_536)));
  await done;
  expect(got).toEqual([
    [1, `its reply is over ${MiB} bytes`],
    [2, 5],
  ]);
});

test.each(["data: ", "data:", "\uFEFFdata: "])(
  "after %j, a reply may fill the limit and no more",
  async (prefix) => {
    const maxEventBytes = Buffer.byteLength(LARGE);
    const text = `${prefix}${LARGE}\n\ndata:${LARGE} \n\n`;
    const { got, done } = read(Readable.from(inChunks(text, 65_536)), { maxEventBytes });
    await done;
    expect(got).toEqual([
      [1, 200_000],
      [1, `its reply is over ${maxEventBytes} bytes`],
    ]);
  },
);

test("a whole event arrives, though its connection breaks while the stream is paused", async () => {
  const body = new Readable({ read() {} });
  const { got, done } = read(body);
  body.once("pause", () => queueMicrotask(() => body.destroy(new Error("other side closed"))));
  for (const chunk of inChunks(`data: ${LARGE}\n\n`, 65_536)) body.push(chunk);
  await expect(done).rejects.toThrow("other side closed");
  expect(got).toEqual([[1, 200_000]]);
});

test("a service that sends faster than the pool parses is held back, and loses nothing", async () => {
  const ids = Array.from({ length: 20 }, (_, id) => id);
  let mostAhead = 0;
  function* chunks() {
    for (const id of ids) {
      mostAhead = Math.max(mostAhead, id - got.length);
      yield* inChunks(`data: ${reply(id, 200_000)}\n\n`, 65_536);
    }
  }
  const { got, done } = read(Readable.from(chunks(), { objectMode: false }));
  await done;
  expect(got).toEqual(ids.map((id) => [id, 200_000]));
  expect(mostAhead).toBeLessThanOrEqual(2);
});
