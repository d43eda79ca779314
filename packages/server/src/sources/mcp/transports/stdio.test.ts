import { setTimeout as sleep } from "node:timers/promises";
import { Thread } from "@internal/threads";
import { expect, onTestFinished, test, vi } from "vitest";
import { StdioTransport } from "./stdio.ts";

// The second reply fits in the pipe, so the program can end while the first is being parsed.
const PROGRAM = `
  const reply = (id, length) => JSON.stringify({ jsonrpc: "2.0", id, result: { text: "x".repeat(length) } }) + "\\n";
  process.stdout.write(reply(1, 1e6), () => setTimeout(() => process.stdout.write(reply(2, 100_000)), 300));`;

test("a program's last reply is read, however long the one before it takes to parse", async () => {
  const spy = vi.spyOn(Thread.prototype, "ask").mockImplementationOnce(async function (
    this: any,
    ...args
  ) {
    // Longer than a program that has ended is given to finish its output.
    await sleep(3000);
    return this.ask(...args);
  });
  onTestFinished(() => spy.mockRestore());
  const transport = new StdioTransport({
    command: process.execPath,
    args: ["-e", PROGRAM],
    env: {},
    cwd: undefined,
    maxReplyBytes: 2e6,
    onOutput() {},
  });
  const ids: unknown[] = [];
  transport.onmessage = (message: any) => void ids.push(message.id);
  const closed = new Promise<void>((resolve) => (transport.onclose = resolve));
  await transport.start();
  await closed;
  expect(ids).toEqual([1, 2]);
});
