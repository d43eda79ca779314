// Loaded before each file of `pnpm test`. It keeps that quick by counting, and not by timing.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { afterAll } from "vitest";
import { whyTooCostly } from "./test-cost.ts";

const started: ChildProcess[] = [];
subscribe("child_process", (message) => {
  started.push((message as { process: ChildProcess }).process);
});

afterAll(() => {
  const reason = whyTooCostly(started.map(({ spawnargs }) => spawnargs));
  if (reason) throw new Error(`This file ${reason}. Move those tests to a *.slow.test.ts file.`);
});
