import { readFile, realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { tempDir } from "@fixtures/harness";
import { expect, test, vi } from "vitest";
import { withNetworkVariables } from "../src/sources/network/inherited-variables.ts";
import { codeOf, serve } from "./setup.ts";

const entry = (name: string) =>
  fileURLToPath(import.meta.resolve(`@modelcontextprotocol/server-${name}/dist/index.js`));
const local = (name: string, args: string[] = [], env = {}) => ({
  command: process.execPath,
  args: [entry(name), ...args],
  env,
});
const limits = { catalogWaitMs: 60_000 };

test("a pasted block of the reference servers works behind one pool", async () => {
  await using temp = await tempDir();
  const dir = await realpath(temp.path);
  const book = "Ünïcode line 🙂\n".repeat(5000);
  await writeFile(join(dir, "book.txt"), book);
  const pool = await serve(
    {
      everything: local("everything"),
      files: local("filesystem", [dir]),
      memory: local("memory", [], { MEMORY_FILE_PATH: join(dir, "memory.jsonl") }),
      broken: { command: "no-such-command-for-toolpool" },
    },
    { surface: "meta" },
    { limits },
  );
  const client = await pool.connect();
  const run = async (query: string, args: object) => {
    const { tools, unavailable } = (await client.call("search_tools", { query })).structuredContent;
    expect(unavailable).toEqual(["broken"]);
    return client.call(tools[0].readOnly ? "call_tool" : "call_write_tool", {
      name: tools[0].name,
      arguments: args,
    });
  };

  expect((await run("sum of two numbers", { a: 2, b: 40 })).content[0].text).toContain("42");
  expect((await run("tiny image", {})).content).toContainEqual(
    expect.objectContaining({ type: "image" }),
  );

  await run("write file", { path: join(dir, "new.txt"), content: "Hello" });
  expect(await readFile(join(dir, "new.txt"), "utf8")).toBe("Hello");
  const first = (await run("read text file", { path: join(dir, "book.txt") })).structuredContent;
  let { text, nextOffset } = first;
  while (nextOffset) {
    const page = (await client.call("read_result", { id: first.resultId, offset: nextOffset }))
      .structuredContent;
    text += page.text;
    nextOffset = page.nextOffset;
  }
  expect(text).toBe(book);

  await run("create entities", {
    entities: [{ name: "Acme", entityType: "company", observations: [] }],
  });
  expect((await run("read graph", {})).structuredContent.entities).toMatchObject([
    { name: "Acme" },
  ]);
  expect(pool.log).toContainEqual(
    expect.objectContaining({ service: "broken", reason: expect.stringContaining("ENOENT") }),
  );
  expect(pool.log.filter((line) => line.dropped)).toEqual([]);
});

test("a child gets the environment that its config names, and a safe minimum", async () => {
  await using dir = await tempDir();
  await writeFile(join(dir.path, ".env"), "\uFEFFFROM_FILE=file\r\nNAMED=overridden\r\n");
  vi.stubEnv("POOL_SECRET", "not for children");
  vi.stubEnv("SHARED", "shared");
  const everything = {
    ...local("everything", [], { NAMED: "${SHARED}", PORT: 80 }),
    envFile: join(dir.path, ".env"),
    reads: ["get-env"],
  };
  const client = await (await serve({ everything }, {}, { limits })).connect();

  const result = await client.call("everything__get-env");
  expect(codeOf(result)).toBe("no error");
  const {
    HOME: _a,
    LOGNAME: _b,
    SHELL: _c,
    TERM: _d,
    USER: _e,
    __CF_USER_TEXT_ENCODING: _f,
    ...env
  } = JSON.parse(result.content[0].text);
  const named = { NAMED: "shared", PORT: "80", FROM_FILE: "file" };
  expect(env).toEqual({ PATH: process.env.PATH, ...withNetworkVariables(named) });
});
