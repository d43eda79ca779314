import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runNode, sha256, startPoolServer, tempDir, toolpoolBin } from "@fixtures/harness";
import { startEndpoint, startService, tool } from "@fixtures/services";
import { afterAll, beforeAll, expect, test } from "vitest";
import { sendTo } from "./running.ts";

const running = new AsyncDisposableStack();
let dir: string;
let env: Record<string, string>;

beforeAll(async () => {
  dir = running.use(await tempDir()).path;
  const crm = running.use(
    await startService({ sdk: "v1", tools: [tool("find")], tokens: ["crm-token"] }),
  );
  env = { CRM_URL: crm.url, CRM_TOKEN: "crm-token" };
});
afterAll(() => running.disposeAsync());

const CONFIG = `{
  // As people write it: with comments and trailing commas.
  "mcpServers": { "crm": { "url": "\${CRM_URL}", "headers": { "Authorization": "Bearer \${CRM_TOKEN}" }, }, },
  "pools": { "main": { "servers": ["crm"], "agents": ["app"], "surface": "native" } },
  "agents": { "app": { "tokenSha256": ["${sha256("app-token")}"] } },
}`;

async function saved(name: string, content: string | Buffer) {
  await writeFile(join(dir, name), content);
  return join(dir, name);
}

test.each([
  ["plain.json", CONFIG],
  ["windows.jsonc", `\uFEFF${CONFIG.replaceAll("\n", "\r\n")}`],
  ["utf16.json", Buffer.from(`\uFEFF${CONFIG}`, "utf16le")],
  ["toolpool.config.ts", `const config: object = ${CONFIG};\nexport default config;`],
])("serves %s on loopback, and stops cleanly", async (name, content) => {
  await using server = await startPoolServer(await saved(name, content), { env });
  expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);

  const listing = await sendTo(server.url, "tools/list");
  expect(await listing.text()).toContain('"crm__write__find"');
  expect(await server.stop()).toBe(0);
  expect(server.output()).not.toMatch(/app-token|crm-token/);
});

test.each<[string, string | Buffer, RegExp]>([
  ["typo.json", CONFIG.replace('"surface"', '"surfac"'), /pools\.main\.surfac: Unknown key/],
  [
    "broken.json",
    '{\n  "a": "s3cret" "b": 1 }',
    /broken\.json:2:17: Not valid JSON: comma expected/,
  ],
  ["curly.json", "{ “a”: 1 }", /straight double quotes/],
  ["twice.json", '{ "pools": {}, "pools": {} }', /twice\.json:1:16: "pools" is given twice/],
  ["deep.json", "[".repeat(100_000), /nests over 256 levels/],
  ["empty.json", "", /empty\.json is empty/],
  ["ansi.json", Buffer.from(`// café\n${CONFIG}`, "latin1"), /Save it as UTF-8/],
  ["named.ts", "export const config = {};", /no default export/],
  ["busy.ts", "setInterval(() => {}, 50);", /no default export/],
  ["syntax.ts", 'export default { key: "s3cret" oops };', /Cannot load .*syntax\.ts/],
])("%s stops the start with a message and no stack", async (name, content, message) => {
  const { code, output } = await runNode(
    [toolpoolBin, "serve", "--config", await saved(name, content)],
    { env },
  );
  expect(code).toBe(1);
  expect(output).toMatch(message);
  expect(output).not.toMatch(/s3cret|\n\s+at /);
});

test("bad flags are explained", async () => {
  await using taken = await startEndpoint(() => new Response());
  const config = ["--config", await saved("flags.json", CONFIG)];
  const cases: [string[], RegExp][] = [
    [[], /--config/],
    [["--config", join(dir, "absent.json")], /Cannot read .*absent\.json \(ENOENT\)/],
    [[...config, "--port", "http"], /0 to 65535/],
    [[...config, "--host", ""], /Give an address/],
    [[...config, "--port", String(taken.port)], /EADDRINUSE.*another --port/],
  ];
  for (const [flags, message] of cases) {
    const result = await runNode([toolpoolBin, "serve", ...flags], { env });
    expect(result).toMatchObject({ code: 1, output: expect.stringMatching(message) });
  }
});

test("logs a function's stray rejection, without its text, and goes on", async () => {
  const config = `export default {
    functions: { own: { slip: { description: "Slips.", readOnly: true, execute() {
      Promise.reject(new Error("s3cret"));
      return "done";
    } } } },
    pools: { main: { servers: ["own"], agents: ["app"], surface: "native" } },
    agents: { app: { tokenSha256: ["${sha256("app-token")}"] } },
  };`;
  await using server = await startPoolServer(await saved("slip.config.ts", config));
  const params = { name: "own__slip" };
  const call = await sendTo(server.url, "tools/call", params);
  expect(await call.text()).toContain("done");
  await expect.poll(server.output).toMatch(/slip\.config\.ts.*nothing handled it/);
  expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
  expect(server.output()).not.toContain("s3cret");
});
