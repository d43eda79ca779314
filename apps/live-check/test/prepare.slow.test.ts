import { hash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { runNode, tempDir } from "@fixtures/harness";
import { expect, test } from "vitest";

const PREPARE = join(import.meta.dirname, "../src/prepare.ts");

test("prepares an app that stands alone, passes its controls, and records its origin", async () => {
  await using dir = await tempDir();
  const folder = join(dir.path, "live check");
  const read = (file: string) => readFileSync(join(folder, file));
  // As in a shell that has pulled a real project's variables.
  const env = { VERCEL: "1", VERCEL_PROJECT_PRODUCTION_URL: "real.test" };
  const { code, output } = await runNode([PREPARE, folder], { env });
  expect(output).toContain("Nothing live was created");
  expect(code).toBe(0);

  const origin = JSON.parse(read("origin.json").toString());
  expect(origin).toMatchObject({ version: 1, localControls: { passed: true } });
  expect(origin.localControls.lines).toHaveLength(19);
  expect(origin.packages.map(({ name }: any) => name)).toContain("@toolpool/server");
  for (const { file, sha256 } of origin.packages) expect(hash("sha256", read(file))).toBe(sha256);

  const sources = read("package-lock.json")
    .toString()
    .match(/(?<="resolved": ")[^"]*/g);
  expect(sources?.sort()).toEqual(origin.packages.map(({ file }: any) => `file:${file}`).sort());
  expect(readdirSync(folder).filter((name) => name.startsWith("."))).toEqual([]);
}, 400_000);
