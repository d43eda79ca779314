import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROOT, readTree, sha256, startPoolServer } from "@fixtures/harness";
import { fail, startService, tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { folder, readReport, runProbe } from "./helpers.ts";

const TOKEN = "s3cret_<token>_0123456789";
// What is left of the token after any escaping, or after a cut through its end.
const TRACE = "s3cret";
const env = { TOOLPOOL_TOKEN: TOKEN };

test.for(["v1", "v2"] as const)("lists an SDK %s endpoint, and calls no tool", async (sdk) => {
  const tools = [tool("small"), tool("large", { description: "Long. ".repeat(50) })];
  await using service = await startService({ sdk, tools, tokens: [TOKEN], instructions: "Hello" });
  const dir = await folder();

  const { code } = await runProbe(["--url", service.url, "--output", dir], env);

  expect(code).toBe(0);
  expect((await readReport(dir)).endpoint).toMatchObject({
    tools: 2,
    coldMs: { samples: 3 },
    counts: {
      listingBytes: JSON.stringify(tools.map(({ definition }) => definition)).length,
      guidanceBytes: 5,
    },
    largest: [{ name: "large" }, { name: "small" }],
  });
  expect(service.count("tools/call")).toBe(0);
});

test("reads every page of a listing", async () => {
  await using service = await startService({
    sdk: "v1",
    tools: [],
    intercept({ method, id, params }) {
      if (method !== "tools/list") return undefined;
      const result = params?.cursor
        ? { tools: [tool("second").definition] }
        : { tools: [tool("first").definition], nextCursor: "2" };
      return Response.json({ jsonrpc: "2.0", id, result });
    },
  });
  const dir = await folder();
  await runProbe(["--url", service.url, "--output", dir]);
  expect((await readReport(dir)).endpoint?.tools).toBe(2);
});

test("a token that the endpoint repeats, or a key in the query, is written nowhere", async () => {
  const tools = [tool(TOKEN), tool("cut", { description: "x".repeat(150) + TOKEN })];
  await using service = await startService({ tools, tokens: [TOKEN], instructions: TOKEN });
  const dir = await folder();

  const { code, output } = await runProbe(
    ["--url", `${service.url}/?key=${TRACE}`, "--output", dir],
    env,
  );

  expect(code).toBe(0);
  const written = output + (await readTree(dir));
  expect(written).toContain("[redacted]");
  expect(written).not.toContain(TRACE);
});

test("a token that is also a word of the report leaves the report readable", async () => {
  await using service = await startService({ tools: [tool("one")] });
  const dir = await folder();
  await runProbe(["--url", service.url, "--output", dir], { TOOLPOOL_TOKEN: "token" });
  expect((await readReport(dir)).tokenizer).toBe("o200k_base");
});

test.for([
  ["refuses the token", { tokens: ["another"] }, /The token was refused/],
  [
    "fails to list, and repeats the token",
    { intercept: ({ method }) => (method === "tools/list" ? fail(500, TOKEN) : undefined) },
    /did not list its tools/,
  ],
] as const)("an endpoint that %s gives exit code 2", async ([, spec, message]) => {
  await using service = await startService({ tools: [], ...spec });
  const args = ["--url", `${service.url}/?key=${TRACE}`, "--output", await folder()];
  const { code, output } = await runProbe(args, env);
  expect({ code, output }).toEqual({ code: 2, output: expect.stringMatching(message) });
  expect(output).not.toContain(TRACE);
});

test("a password in the URL is refused before any request, and is not repeated", async () => {
  await using service = await startService({ tools: [] });
  const url = service.url.replace("//", `//me:${TRACE}@`);
  const { code, output } = await runProbe(["--url", url, "--output", await folder()]);
  expect({ code, output }).toEqual({ code: 2, output: expect.stringContaining("--url must") });
  expect(output).not.toContain(TRACE);
  expect(service.requests).toEqual([]);
});

test("a listing that grew past its baseline gives exit code 1", async () => {
  const spec = { tools: [tool("one")] };
  await using service = await startService(spec);
  const [earlier, later] = [await folder(), await folder()];
  await runProbe(["--url", service.url, "--output", earlier]);
  const guard = (file: string) =>
    runProbe(["--url", service.url, "--output", later, "--baseline", join(earlier, file)]);

  expect((await guard("report.json")).code).toBe(0);
  spec.tools.push(tool("two"));
  expect(await guard("baseline.json")).toEqual({
    code: 1,
    output: expect.stringContaining("endpoint listingBytes went from"),
  });
  spec.tools.shift();
  expect(await guard("baseline.json")).toEqual({
    code: 1,
    output: expect.stringContaining("lost 1 tool: one."),
  });
});

test("a dead pool fails, even against a released baseline that it is within", async () => {
  await using up = await startService({ tools: [tool("one")] });
  await using down = await startService({ tools: [], tokens: ["another"] });
  const dir = await folder();
  const config = {
    mcpServers: { up: { url: up.url }, down: { url: down.url } },
    pools: { main: { servers: ["up", "down"], agents: ["app"], tools: { block: ["*__*"] } } },
    agents: { app: { tokenSha256: [sha256(TOKEN)] } },
  };
  await writeFile(join(dir, "toolpool.json"), JSON.stringify(config));
  await using server = await startPoolServer(join(dir, "toolpool.json"));
  const baseline = join(ROOT, "fixtures/released/golden/9bc1a83/endpoint-baseline.json");
  const guard = ["--baseline", baseline, "--tolerance", "100000", "--output", dir];

  const { code } = await runProbe(["--url", `${server.url}/agent/main`, ...guard], env);

  expect(code).toBe(1);
  expect((await readReport(dir)).checks).toMatchObject([
    { name: "health", problems: ["It offers no tool.", "down: It is down."] },
    { name: "baseline", passed: true },
  ]);
});
