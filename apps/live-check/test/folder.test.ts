import { existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, tempDir } from "@fixtures/harness";
import { expect, test, vi } from "vitest";
import { createFolder } from "../src/folder.ts";

test("a relative folder is made where the command was typed", async () => {
  await using dir = await tempDir();
  vi.stubEnv("INIT_CWD", dir.path);
  expect(createFolder("my checks/one")).toBe(join(dir.path, "my checks/one"));
  expect(readdirSync(join(dir.path, "my checks"))).toEqual(["one"]);
});

test("a folder in the checkout is refused, even through a link", async () => {
  await using dir = await tempDir();
  symlinkSync(ROOT, join(dir.path, "link"));
  for (const path of [ROOT, join(ROOT, "new-check"), join(dir.path, "link/new-check")]) {
    expect(() => createFolder(path)).toThrow(/inside the checkout/);
  }
  expect(existsSync(join(ROOT, "new-check"))).toBe(false);
});

test("nothing that exists is overwritten", async () => {
  await using dir = await tempDir();
  writeFileSync(join(dir.path, "README.md"), "Mine.");
  expect(() => createFolder(dir.path)).toThrow(/not empty/);
  expect(() => createFolder(join(dir.path, "README.md"))).toThrow(/is a file/);
});
