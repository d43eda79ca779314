import { readdir } from "node:fs/promises";
import { sha256 } from "@fixtures/harness";
import { expect, test } from "vitest";
import { folder } from "./setup.ts";

test("token shows a new token once, with its hash, and stores nothing", async () => {
  const here = await folder();
  const made = await here.json(["token"]);
  expect(made).toEqual({ code: 0, token: made.token, tokenSha256: sha256(made.token) });

  const { stdout } = await here.toolpool(["token"]);
  const shown = stdout.match(/tp_[\w-]{43}/g) ?? [];
  expect(shown).toHaveLength(1);
  expect(shown).not.toContain(made.token);
  expect(stdout).toContain(sha256(shown[0] ?? ""));
  expect(await readdir(here.path)).toEqual([]);
});
