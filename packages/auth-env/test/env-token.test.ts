import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { inspect } from "node:util";
import { tempDir } from "@fixtures/harness";
import { expect, test, vi } from "vitest";
import { envToken } from "../src/index.ts";

const MARKED = "marked-token-5e1f09c2";
const tokenOf = async (auth: any) => (await auth.getToken()).token;

test("reads the variable on each call, TOOLPOOL_TOKEN unless told", async () => {
  const auth = envToken("CRM_TOKEN");
  for (const value of ["one", "two"]) {
    vi.stubEnv("CRM_TOKEN", value);
    expect(await tokenOf(auth)).toBe(value);
  }
  expect((await auth.getToken()).expiresAt).toBeLessThanOrEqual(Date.now());
  vi.stubEnv("TOOLPOOL_TOKEN", " Bearer pasted\n");
  expect(await tokenOf(envToken())).toBe("pasted");
});

test.each([undefined, "", " \n", "Bearer "])("the value %j is reported by name", async (value) => {
  vi.stubEnv("CRM_TOKEN", value);
  await expect(envToken("CRM_TOKEN").getToken()).rejects.toMatchObject({
    code: "token_missing",
    message: expect.stringContaining("CRM_TOKEN"),
  });
});

test("a broken token, or one passed in place of a name, is not printed", async () => {
  vi.stubEnv("CRM_TOKEN", `${MARKED}\nmore`);
  const errors = await Promise.all(
    ["CRM_TOKEN", MARKED].map((name) => tokenOf(envToken(name)).catch((error) => error)),
  );
  expect(errors).toMatchObject([{ code: "invalid_token" }, { code: "token_missing" }]);
  expect(inspect(errors)).not.toContain(MARKED);
});

test("a file is read again after it is replaced", async () => {
  await using dir = await tempDir();
  const file = join(dir.path, "token");
  const auth = envToken({ file });
  await expect(auth.getToken()).rejects.toMatchObject({ code: "token_unreadable" });
  for (const value of ["one", "two"]) {
    await writeFile(`${file}.new`, value);
    await rename(`${file}.new`, file);
    expect(await tokenOf(auth)).toBe(value);
  }
});

test.each([
  ["a BOM and CRLF", Buffer.from("\uFEFFabc\r\n"), "abc"],
  ["UTF-16", Buffer.from("\uFEFFabc\r\n", "utf16le"), "abc"],
  ["UTF-16 BE", Buffer.from("\uFEFFabc\r\n", "utf16le").swap16(), "abc"],
  ["quotes", '"Bearer abc" \r\n', "abc"],
  ["nothing", "\n", "token_missing"],
  ["too much", "a".repeat(65_537), "invalid_token"],
])("a file with %s", async (_name, content, outcome) => {
  await using dir = await tempDir();
  const file = join(dir.path, "token");
  await writeFile(file, content);
  expect(await tokenOf(envToken({ file })).catch(({ code }) => code)).toBe(outcome);
});

test.each<any>(["", "A=b", {}, { file: "" }, null])("%j is refused at once", (source) => {
  expect(() => envToken(source)).toThrow(/Pass envToken\(\) the name/);
});
