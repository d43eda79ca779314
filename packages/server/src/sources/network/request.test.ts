import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { decodedBody, readBytes, send } from "./request.ts";

const MiB = 1024 ** 2;
const BODY = Buffer.alloc(3 * MiB, "x");
const KEEP_ALIVE = "HTTP/1.1 200 OK\r\nconnection: keep-alive\r\n";
const CLOSE = "HTTP/1.1 200 OK\r\nconnection: close\r\n";
const withLength = (head: string) => [`${head}content-length: ${BODY.length}\r\n\r\n`, BODY];
const inChunks = (head: string) => [
  `${head}transfer-encoding: chunked\r\n\r\n${BODY.length.toString(16)}\r\n`,
  BODY,
  "\r\n0\r\n\r\n",
];
const REPLIES = {
  "kept alive, with a length": withLength(KEEP_ALIVE),
  "kept alive, in chunks": inChunks(KEEP_ALIVE),
  "kept alive, with neither": [`${KEEP_ALIVE}\r\n`, BODY],
  "closed, with a length": withLength(CLOSE),
  "closed, in chunks": inChunks(CLOSE),
  "closed by a proxy's header": withLength(`${KEEP_ALIVE}proxy-connection: close\r\n`),
  "of HTTP/1.0": withLength("HTTP/1.0 200 OK\r\n"),
};

/** Reads 16 replies at once, and gives each one's length or error. */
async function readMany(answer: (socket: Socket) => void, waitMs = 0) {
  const server = createServer((socket) => {
    socket.on("error", () => {}).once("data", () => answer(socket));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const read = async () => {
    const signal = new AbortController().signal;
    const reply = await send(url, { method: "GET", headers: {}, signal }, undefined);
    if (waitMs > 0) await sleep(waitMs);
    return (await readBytes(decodedBody(reply), 4 * MiB)).length;
  };
  return Promise.all(Array.from({ length: 16 }, () => read().catch((error) => error)));
}

const bytesOf = (reply: (string | Buffer)[]) =>
  Buffer.concat(reply.map((part) => Buffer.from(part)));

test.each(Object.entries(REPLIES))(
  "large replies that are %s arrive whole, though the service closes at once",
  async (_kind, reply) => {
    const bytes = bytesOf(reply);
    expect(await readMany((socket) => socket.end(bytes))).toEqual(Array(16).fill(BODY.length));
  },
);

// Whether the pause falls on the last bytes depends on the length.
test.each([256, 300, 384, 512, 520])(
  "a reply of %i KiB that is left unread until its service has closed arrives whole",
  async (kibibytes) => {
    const body = BODY.subarray(0, kibibytes * 1024);
    const reply = bytesOf([`${KEEP_ALIVE}content-length: ${body.length}\r\n\r\n`, body]);
    const lengths = await readMany((socket) => socket.end(reply), 100);
    expect(lengths).toEqual(Array(16).fill(body.length));
  },
);

test.each(Object.entries(REPLIES).filter(([kind]) => !kind.includes("neither")))(
  "large replies that are %s fail when they are cut short",
  async (_kind, reply) => {
    const start = bytesOf(reply).subarray(0, 2 * MiB);
    expect(await readMany((socket) => socket.end(start))).toEqual(
      Array(16).fill(expect.any(Error)),
    );
  },
);

test("a reply that is cut short before it is read fails at once", async () => {
  const start = bytesOf(REPLIES["kept alive, with a length"]).subarray(0, 1000);
  expect(await readMany((socket) => socket.end(start), 100)).toEqual(
    Array(16).fill(expect.any(Error)),
  );
});
