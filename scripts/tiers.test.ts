import { globSync } from "node:fs";
import { join } from "node:path";
import { eveBin, ROOT } from "@fixtures/harness";
import { expect, test } from "vitest";
import { whyTooCostly } from "./test-cost.ts";

test.for([
  ["runs eve", ["node", eveBin(join(ROOT, "fixtures/harness")), "build"]],
  ["runs eve", ["node", "/app/.output/server/index.mjs"]],
  ["runs a package manager", ["pnpm", "install"]],
  ["starts a browser", ["/usr/bin/chromium", "--headless"]],
] as const)("the fast tier refuses a file that %s", ([reason, command]) => {
  expect(whyTooCostly([command])).toBe(reason);
});

test("the fast tier allows a file 20 processes, and no more", () => {
  const commands = (length: number) => Array.from({ length }, () => ["node", "toolpool.js"]);
  expect(whyTooCostly(commands(20))).toBeUndefined();
  expect(whyTooCostly(commands(21))).toContain("21 processes");
});

test("each eve fixture has one slow file, since two at once would build over each other", () => {
  const files = globSync("fixtures/*-agent/test/**/*.slow.test.ts", { cwd: ROOT });
  const byApp = Object.values(Object.groupBy(files, (file) => String(file.split("/")[1])));
  expect(byApp).not.toEqual([]);
  expect(byApp.filter((ofOneApp) => ofOneApp?.length !== 1)).toEqual([]);
});
