import { join } from "node:path";
import { exec, sha256, startPoolServer, toolpoolBin } from "@fixtures/harness";
import { type Endpoint, fail, startExactService, startService, tool } from "@fixtures/services";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { readArguments } from "../src/call/arguments.ts";
import { folder } from "./setup.ts";

const TOKEN = "the-agent-token";
const LONG = "9007199254740993";
const ROWS = Array.from({ length: 3000 }, (_, id) => ({ id, note: `row number ${id}` }));
const READ = { inputSchema: { type: "object" }, annotations: { readOnlyHint: true } };
const TOOLS = [
  { name: "echo", ...READ },
  { name: "rows", ...READ },
  { name: "export_rows", inputSchema: { type: "object" } },
];

const running = new AsyncDisposableStack();
const received: string[] = [];
let crm: Endpoint;

/** `echo` gives back the result that it is sent, or else the word "plain". */
function answer(args: Record<string, unknown>, body: string): string {
  received.push(body);
  const rows = { content: [{ type: "text", text: JSON.stringify({ rows: ROWS }) }] };
  const plain = {
    content: [{ type: "text", text: `plain ${/"id":(\d{16})/.exec(body)?.[1] ?? ""}`.trim() }],
  };
  return JSON.stringify(body.includes('"echo"') ? (args.result ?? plain) : rows).slice(1, -1);
}

const config = (pool: object = {}, more: object = {}) => ({
  mcpServers: { crm: { url: crm.url } },
  pools: { main: { servers: ["crm"], agents: ["app"], ...pool } },
  agents: { app: { tokenSha256: [sha256(TOKEN)] } },
  ...more,
});

/** Runs `toolpool call` on a config's pool, or on a server of it. */
async function caller(target: "config" | "url", pool?: object) {
  const here = await folder({ "toolpool.json": config(pool) });
  const server =
    target === "url" && running.use(await startPoolServer(join(here.path, "toolpool.json")));
  const env = server
    ? { TOOLPOOL_URL: `${server.url}/agent/main`, TOOLPOOL_TOKEN: TOKEN }
    : undefined;
  return (...args: string[]) => here.toolpool(["call", ...args], env);
}

beforeAll(async () => {
  crm = running.use(await startExactService(TOOLS, answer));
});
beforeEach(() => void received.splice(0));
afterAll(() => running.disposeAsync());

describe.for(["config", "url"] as const)("to a pool, with --%s", (target) => {
  test("a read runs, with its digits, and a write only with the flag", async () => {
    const call = await caller(target);
    expect(await call("crm__echo", `{"id":${LONG}}`)).toMatchObject({
      code: 0,
      output: `plain ${LONG}\n`,
    });
    for (const words of [
      ["crm__write__export_rows"],
      ["call_write_tool", '{"name":"crm__write__export_rows"}'],
    ]) {
      expect(await call(...words)).toMatchObject({
        code: 1,
        stdout: "",
        output: expect.stringContaining("add --write"),
      });
    }
    const wrong = await call("crm__export_rows", "--write");
    expect(wrong).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/closest names are: crm__write__export_rows/),
    });
    expect(received).toHaveLength(1);
  });

  test("a write's large result can be read on, without a second write", async () => {
    const call = await caller(target);
    const first = await call("crm__write__export_rows", "--write");
    expect([first.code, first.stdout.includes("row number 2999")]).toEqual([0, false]);
    const [, id = ""] = / call read_result '(.+)'/.exec(first.output) ?? [];
    const selected = await call("read_result", id, "--select", "rows[2999].note");
    expect(selected).toMatchObject({ code: 0, stdout: expect.stringContaining("row number 2999") });
    expect(received).toHaveLength(1);
  });
});

test("rows come compact, as for the model. --select keeps part of a read, --whole all of it, and --raw the MCP result", async () => {
  const call = await caller("config");
  const { stdout } = await call("crm__rows", "--select", "rows[:20]");
  expect([stdout.match(/note/g)?.length, stdout.match(/row number/g)?.length]).toEqual([1, 20]);
  expect((await call("crm__rows", "--select", "length(rows)")).stdout).toMatch(/^\D*3000\D*$/);
  expect(JSON.parse((await call("crm__rows", "--whole")).stdout)).toEqual({ rows: ROWS });
  expect(JSON.parse((await call("crm__echo", "--raw")).stdout)).toMatchObject({
    content: [{ type: "text", text: "plain" }],
  });
  const write = await call("crm__write__export_rows", "--write", "--select", "rows");
  expect(write).toMatchObject({ code: 1, output: expect.stringMatching(/^Nothing ran/) });
  expect(received).toHaveLength(4);
});

test("on the native surface the pool's class decides, and not the tool's name", async () => {
  const call = await caller("config", { surface: "native", names: "plain" });
  expect(await call("echo")).toMatchObject({ code: 0, output: "plain\n" });
  expect((await call("export_rows")).code).toBe(1);
  expect(received).toHaveLength(1);
});

test("with a config, a write is not refused because the last run's session has ended", async () => {
  await using service = await startService({ sdk: "v1", tools: [tool("save")] });
  const here = await folder({
    "toolpool.json": config({}, { mcpServers: { crm: { url: service.url } } }),
  });
  const save = () => here.toolpool(["call", "crm__write__save", "--write"]);
  expect([await save(), await save()]).toMatchObject([{ code: 0 }, { code: 0 }]);
});

test("a service that needs a sign-in says whose", async () => {
  const service = (per: string) => ({ url: crm.url, signIn: { per } });
  const more = {
    encryptionKey: sha256("key"),
    mcpServers: { own: service("user"), team: service("pool") },
  };
  const here = await folder({ "toolpool.json": config({ servers: ["own", "team"] }, more) });
  for (const [name, advice] of [
    ["own__echo", "as that person"],
    ["team__echo", "toolpool login team"],
  ] as const) {
    expect(await here.toolpool(["call", name])).toMatchObject({
      code: 4,
      output: expect.stringContaining(advice),
    });
  }
});

describe("to any endpoint", () => {
  const call = async (url: string, ...args: string[]) =>
    (await folder()).toolpool(["call", "--url", url, "--token-env", "MINE", ...args], {
      MINE: TOKEN,
    });

  test("a tool with no annotation is a write, and a wrong name gets the right one", async () => {
    await using service = await startService({
      sdk: "v1",
      tools: [tool("open_ticket")],
      tokens: [TOKEN],
    });
    expect((await call(service.url, "open_ticket")).code).toBe(1);
    expect(await call(service.url, "open_tiket")).toMatchObject({
      code: 1,
      output: expect.stringContaining("are: open_ticket."),
    });
    expect(service.count("tools/call")).toBe(0);
    expect(await call(service.url, "open_ticket", "--write")).toMatchObject({
      code: 0,
      output: '{"ran":"open_ticket"}\n',
    });
  });

  test("a write that gets no answer is said to have perhaps run, and is not sent again", async () => {
    await using service = await startService({
      tools: [tool("pay")],
      intercept: ({ method }) => (method === "tools/call" ? fail(502) : undefined),
    });
    expect(await call(service.url, "pay", "--write")).toMatchObject({
      code: 2,
      output: expect.stringContaining("may have run"),
    });
    expect(service.count("tools/call")).toBe(1);
  });

  test("a service's text stays text, without the token, and its error gives exit code 4", async () => {
    const text = `a\u001B[2J\u009B1m\u202E\rb\tc\nd ${TOKEN}`;
    const args = JSON.stringify({ result: { isError: true, content: [{ type: "text", text }] } });
    expect(await call(crm.url, "echo", args)).toMatchObject({
      code: 4,
      output: "a\\u001b[2J\\u009b1m\\u202e\\u000db\tc\nd [redacted]\n",
    });
    const { stdout } = await call(crm.url, "echo", args, "--json");
    expect(stdout).toMatch(/^[ -~\n]+$/);
    expect(JSON.parse(stdout)).toMatchObject({
      ok: false,
      text: text.replace(TOKEN, "[redacted]"),
    });
  });

  test("an image is named, and not printed", async () => {
    const data =
      "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
    const args = JSON.stringify({
      result: { content: [{ type: "image", mimeType: "image/png", data }] },
    });
    expect((await call(crm.url, "echo", args)).output).toBe("[image/png, 70 bytes]\n");
  });
});

describe("arguments", () => {
  test("come from a file, also in PowerShell's encoding, or from stdin", async () => {
    const json = `{"id":${LONG}}`;
    const here = await folder({ "a.json": Buffer.from(`\uFEFF${json}`, "utf16le") });
    const call = ["call", "--url", crm.url, "echo"];
    expect((await here.toolpool([...call, "@a.json"])).output).toBe(`plain ${LONG}\n`);
    expect((await here.toolpool([...call, "-"], {}, json)).output).toBe(`plain ${LONG}\n`);
  });

  test("that are piped in and not asked for stop a write", async () => {
    const line = `echo '{"id":7}' | "$0" "$1" call --url ${crm.url} export_rows --write`;
    await expect(exec(".", "sh", "-c", line, process.execPath, toolpoolBin)).rejects.toThrow(
      /put "-" after/,
    );
    expect(received).toEqual([]);
  });

  test.for<[string[], RegExp]>([
    [["{key:s3cret}"], /shell may have removed/],
    [["'{key:s3cret}'"], /On Windows/],
    [["key:s3cret", "id:7"], /passed 2 words/],
    [["key=s3cret"], /not a JSON object/],
    [['["s3cret"]'], /not a JSON object/],
    [["{'key':'s3cret'}"], /straight double quotes/],
    [["{“key”:“s3cret”}"], /curly quotes/],
    [['{"key":"s3cret",}'], /^arguments:1:17: Not valid JSON/],
    [['{"key":"s3cret","key":1}'], /given twice/],
    [["ticket.json"], /put @ before/],
    [["@no-such.json"], /Cannot read no-such.json/],
  ])("%j get an error that does not repeat them", async ([words, message]) => {
    const error = await readArguments(words).catch((thrown) => thrown);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("s3cret");
  });
});
