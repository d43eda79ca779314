import { join } from "node:path";
import { sha256, startNode, startPoolServer, toolpoolBin } from "@fixtures/harness";
import { fail, STDIO_SERVICE, startEndpoint, startService, tool } from "@fixtures/services";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { folder, names } from "./setup.ts";

const TOKEN = "the-agent-token";
const AGENT = { TOOLPOOL_TOKEN: `"Bearer ${TOKEN}"\n` };
const TOOLS = [
  tool("find_customer", { readOnly: true }),
  tool("open_ticket"),
  tool("delete_customer"),
];

const running = new AsyncDisposableStack();
let crmUrl: string;
let brokenUrl: string;

function config(more: object = {}) {
  const pool = { servers: ["crm"], agents: ["app"], tools: { block: ["crm__delete_*"] } };
  return {
    mcpServers: { crm: { url: crmUrl }, broken: { url: brokenUrl } },
    pools: {
      meta: pool,
      native: { ...pool, surface: "native" },
      capped: { ...pool, surface: "native", maxNativeTools: 1 },
      limping: { ...pool, servers: ["crm", "broken"] },
      closed: { ...pool, agents: [] },
    },
    agents: { app: { tokenSha256: [sha256(TOKEN)] } },
    ...more,
  };
}

const onePool = (mcpServers: object) =>
  config({ mcpServers, pools: { main: { servers: Object.keys(mcpServers), agents: ["app"] } } });

async function live() {
  const here = await folder({ "server.json": config() });
  const server = running.use(await startPoolServer(join(here.path, "server.json")));
  return { here, env: { ...AGENT, TOOLPOOL_URL: server.url } };
}

const steps = ({ checks }: any) => checks.map(({ step, status }: any) => `${step} ${status}`);

beforeAll(async () => {
  crmUrl = running.use(await startService({ tools: TOOLS })).url;
  brokenUrl = running.use(await startEndpoint(() => fail(401))).url;
});
afterAll(() => running.disposeAsync());

describe("tools", () => {
  test("gives the same view of a config as of its running server", async () => {
    const { here, env } = await live();
    const cases: [string[], number, unknown][] = [
      [["--pool", "meta"], 0, expect.arrayContaining(["search_tools", "call_write_tool"])],
      [["--pool", "meta", "open", "a", "ticket"], 0, ["crm__write__open_ticket"]],
      [["--pool", "native"], 0, ["crm__find_customer", "crm__write__open_ticket", "read_result"]],
      [["--pool", "native", "Customer"], 0, ["crm__find_customer"]],
      [["--pool", "limping", "customer"], 4, ["crm__find_customer"]],
    ];
    for (const [flags, code, expected] of cases) {
      const [remote, local] = await Promise.all([
        here.json(["tools", ...flags], env),
        here.json(["tools", "--config", "server.json", ...flags]),
      ]);
      expect([remote.code, names(remote)]).toEqual([code, expected]);
      expect(local).toEqual(remote);
    }
  });

  test("explains what it cannot do", async () => {
    const here = await folder({ "toolpool.json": config() });
    const cases: [string[], number, RegExp][] = [
      [[], 1, /Choose a pool with --pool: meta, native/],
      [["--pool", "typo"], 1, /no pool "typo"/],
      [["--pool", "capped"], 4, /2 tools.*at most 1/],
      [["--url", brokenUrl], 3, /Set TOOLPOOL_TOKEN/],
      [["--url", crmUrl, "--all"], 1, /--all needs --config/],
    ];
    for (const [flags, code, message] of cases) {
      const output = expect.stringMatching(message);
      expect(await here.toolpool(["tools", ...flags])).toMatchObject({ code, output });
    }
  });

  test("prints a service's text as text, without the token", async () => {
    const description = `a\u001B[2J\u001B]0;title\u0007b\rc\u009B1m\u202E\nread   fake ${TOKEN}`;
    await using service = await startService({ tools: [tool("x\u001B[1m", { description })] });
    const here = await folder();
    const text = await here.toolpool(["tools", "--url", service.url], AGENT);
    const json = await here.toolpool(["tools", "--url", service.url, "--json"], AGENT);
    expect(text.stdout).toBe("write  x\n       ab c read fake [redacted]\n1 tool\n");
    expect(json.output).toMatch(/^[ -~\n]+$/);
    const [listed] = JSON.parse(json.stdout).tools;
    expect(listed.description).toBe(description.replace(TOKEN, "[redacted]"));
  });
});

describe("doctor, on a live endpoint", () => {
  test("sends the pool server's token to no other server", async () => {
    await using other = await startService({ tools: TOOLS });
    const env = { ...AGENT, TOOLPOOL_URL: "https://pools.test" };
    await (await folder({})).json(["doctor", "--url", other.url], env);
    expect(new Set(other.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([undefined]),
    );
  });

  test("follows an agent to a pool, and stops at what is wrong", async () => {
    const { here, env } = await live();
    const healthy = await here.json(["doctor", "--pool", "meta"], env);
    expect(healthy).toMatchObject({ code: 0, ok: true });
    expect(steps(healthy).join()).toBe(
      "url ok,credential ok,admission ok,protocol ok,guidance ok,tools ok,service ok",
    );

    const cases: [string[], object, number, string, RegExp][] = [
      [[], {}, 2, "url", /--pool/],
      [["--pool", "meta", "--url", `${env.TOOLPOOL_URL}/agent/meta`], {}, 2, "url", /Drop --pool/],
      [["--pool", "meta"], { TOOLPOOL_TOKEN: sha256(TOKEN) }, 3, "admission", /may be a hash/],
      [["--pool", "meta"], { TOOLPOOL_URL: "s3cret" }, 2, "url", /https:/],
      [["--pool", "meta"], { TOOLPOOL_TOKEN: "" }, 3, "admission", /Set TOOLPOOL_TOKEN/],
      [["--pool", "meta"], { TOOLPOOL_TOKEN: "s3cret\nb" }, 3, "credential", /one line/],
      [["--pool", "meta"], { TOOLPOOL_TOKEN: "s3cret" }, 3, "admission", /toolpool.js token/],
      [["--pool", "closed"], {}, 3, "admission", /"agents"/],
      [["--pool", "capped"], {}, 4, "tools", /maxNativeTools/],
      [["--pool", "limping"], {}, 4, "service", /"broken"/],
    ];
    for (const [flags, change, code, step, fix] of cases) {
      const result = await here.json(["doctor", ...flags], { ...env, ...change });
      expect(result).toMatchObject({ code, ok: false, fix: expect.stringMatching(fix) });
      expect(steps(result).at(-1)).toBe(`${step} fail`);
      expect(JSON.stringify(result)).not.toMatch(new RegExp(`s3cret|${TOKEN}`));
    }
  });

  test.each([
    ["v1", /MCP 2025-/],
    ["v2", /MCP 2026-07-28/],
  ] as const)("checks any SDK %s server, and calls no tool", async (sdk, protocol) => {
    const tools = Array.from({ length: 1001 }, (_, index) => tool(`t${index}`));
    await using service = await startService({ sdk, tools, tokens: [TOKEN] });
    const flags = ["doctor", "--url", `${service.url}?key=s3cret`, "--token-env", "MINE"];
    const { code, output } = await (await folder()).toolpool(flags, { MINE: TOKEN });
    expect({ code, output }).toEqual({ code: 0, output: expect.stringMatching(protocol) });
    expect(output).toMatch(/warn +guidance.*\nwarn +tools +1001 tools listed, over the 1000/);
    expect(output).not.toContain("s3cret");
    expect(service.count("tools/call")).toBe(0);
  });

  test("refuses guidance that an agent would refuse", async () => {
    await using service = await startService({ tools: TOOLS, instructions: "x".repeat(70_000) });
    const result = await (await folder()).json(["doctor", "--url", service.url]);
    expect(result).toMatchObject({ code: 4, fix: expect.stringContaining("Shorten") });
  });

  test.each<[string, Parameters<typeof startEndpoint>[0], RegExp]>([
    ["serves a page", () => new Response(`<html>${TOKEN}`), /Streamable HTTP/],
    ["fails", () => fail(502, TOKEN), /proxy/],
    ["drops the socket", (request) => (request.drop(), fail(500)), /Start the server/],
    ["never answers", () => new Promise(() => {}), /no answer in time/],
  ])("explains an endpoint that %s", async (_name, respond, message) => {
    await using endpoint = await startEndpoint(respond);
    const flags = ["doctor", "--url", endpoint.url, "--timeout", "2"];
    const { code, output } = await (await folder()).toolpool(flags, AGENT);
    expect({ code, output }).toEqual({ code: 2, output: expect.stringMatching(message) });
    expect(output).not.toContain(TOKEN);
  });

  test("sends the token neither through a redirect nor over exposed http", async () => {
    await using other = await startService({ tools: TOOLS });
    await using moved = await startEndpoint(() => Response.redirect(other.url, 307));
    const here = await folder();
    const redirected = await here.json(["doctor", "--url", moved.url], AGENT);
    expect(redirected).toMatchObject({ code: 2, fix: expect.stringContaining("final URL") });

    // The same loopback server, under a spelling that is not taken for loopback.
    const flags = ["doctor", "--url", other.url.replace("127.0.0.1", "[::ffff:127.0.0.1]")];
    expect(await here.json(flags, AGENT)).toMatchObject({ code: 3 });
    expect(JSON.stringify(other.requests)).not.toContain(TOKEN);
    expect(await here.json([...flags, "--allow-insecure-http"], AGENT)).toMatchObject({ code: 0 });
  });

  test.each([`--token=${TOKEN}`, `--token-env=${TOKEN}`])("refuses %s unquoted", async (flag) => {
    const { code, output } = await (await folder()).toolpool(["doctor", flag]);
    expect({ code, output }).toEqual({ code: 1, output: expect.not.stringContaining(TOKEN) });
  });
});

describe("doctor, on a config", () => {
  test("says why each service is down, and gives the first fix", async () => {
    const crash = "console.error('\\x1b[31mbad', process.env.ODD); process.exit(3)";
    const here = await folder({
      "toolpool.json": onePool({
        crm: { url: crmUrl },
        broken: { url: brokenUrl },
        absent: { command: "./no-such-program" },
        crashing: { command: process.execPath, args: ["-e", crash], env: { ODD: "${ODD}" } },
        off: { command: "x", disabled: true },
      }),
      ".env.toolpool": "ODD=s3cret-value",
    });
    const { code, stdout } = await here.toolpool(["doctor"], AGENT);
    expect(code).toBe(4);
    expect(stdout.split("\n").slice(2)).toEqual([
      "ok    admission   Let in to main",
      "ok    protocol    main: MCP 2026-07-28",
      expect.stringMatching(/^ok +guidance/),
      expect.stringMatching(/^ok +tools/),
      "ok    service     crm: 3 tools",
      "FAIL  service     broken: Unavailable: HTTP 401.",
      expect.stringMatching(/^FAIL +service +absent: .*ENOENT/),
      expect.stringMatching(/^FAIL +service +crashing: .*code 3. It printed: bad \[redacted\]$/),
      "skip  service     off: It is disabled.",
      "",
      expect.stringMatching(/^Fix: broken: .*"headers"/),
      "",
    ]);
  });

  test("names a mistake in the config, and a token that it does not admit", async () => {
    const here = await folder({
      "typo.json": config({ pools: { main: { servers: ["crm"], agents: ["ap"] } } }),
      "shape.json": config({ pools: [] }),
      "client.json": { mcpServers: { crm: { url: crmUrl } } },
      "good.json": onePool({ crm: { url: crmUrl } }),
    });
    expect(await here.json(["doctor", "--config", "typo.json"])).toMatchObject({
      code: 1,
      fix: expect.stringMatching(/^pools\.main\.agents\[0\]: .*use one of: app\.$/),
    });
    const shape = await here.json(["doctor", "--config", "shape.json"]);
    expect(shape).toMatchObject({ code: 1, fix: expect.stringMatching(/^pools: /) });
    expect((await here.json(["doctor", "--config", "client.json"])).fix).toContain("init --from");
    const stranger = await here.json(["doctor", "--config", "good.json"], { TOOLPOOL_TOKEN: "x" });
    expect([stranger.code, steps(stranger)[2]]).toEqual([3, "admission fail"]);
  });

  test("stops the programs that it started when it is interrupted", async () => {
    await using silent = await startEndpoint(() => new Promise(() => {}));
    const script = `require("fs").writeFileSync("pid", String(process.pid)); import(process.argv[1])`;
    const args = ["-e", script, STDIO_SERVICE, "--stubborn"];
    const here = await folder({
      "a.json": onePool({ local: { command: process.execPath, args }, slow: { url: silent.url } }),
    });
    await using doctor = startNode([toolpoolBin, "doctor", "--config", "a.json"], {
      cwd: here.path,
    });
    await expect.poll(() => here.read("pid")).toMatch(/\d/);
    const pid = Number(await here.read("pid"));
    expect(await doctor.stop("SIGINT")).toBe(130);
    await expect.poll(() => Promise.try(() => process.kill(pid, 0)).catch(() => false)).toBe(false);
  });
});
