import { sha256, toolpoolBin } from "@fixtures/harness";
import { tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { deployment } from "./running.ts";
import { folder } from "./setup.ts";

test("status shows error rates and a service that has gone, to an operator alone", async () => {
  const operators = { tokenSha256: [sha256("operator-token")] };
  const { crm, dir, start } = await deployment(
    { tools: [tool("find", { readOnly: true })] },
    { operators },
  );
  const server = await start();
  const env = { TOOLPOOL_URL: `${server.url}/agent/main`, TOOLPOOL_TOKEN: "app-token" };
  const status = () =>
    dir.toolpool(["status"], { ...env, TOOLPOOL_OPERATOR_TOKEN: "operator-token" });

  await expect.poll(server.names, { timeout: 30_000 }).toContain("crm__find");
  await server.call("crm__find");
  expect(await status()).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/service +crm +up, 1 tool; 1 call, no errors/),
  });
  expect(await dir.toolpool(["status"], env)).toMatchObject({
    code: 3,
    output: expect.stringContaining("not an operator's"),
  });

  await crm.close();
  await server.call("crm__find");
  expect(await status()).toMatchObject({
    code: 4,
    stdout: expect.stringMatching(/crm +DOWN: .+; 2 calls, 50% errors \(1 service_unavailable\)/),
  });
  const headers = { authorization: "Bearer operator-token" };
  const metrics = await (await fetch(`${server.url}/metrics`, { headers })).text();
  expect(metrics).toContain("toolpool_log_lines_lost_total 0");
});

test.for([
  ["http://localhost:8787", "Bearer mine"],
  ["https://pools.invalid", "no token"],
] as const)("with the folder's token, %s gets %s", async ([url, sent]) => {
  const here = await folder({
    ".env.toolpool": "TOOLPOOL_OPERATOR_TOKEN=mine",
    "fetch.mjs": `globalThis.fetch = async (url, { headers }) => {
      console.log(headers.authorization ?? "no token");
      return new Response(null, { status: 404 });
    };`,
  });
  const { stdout, output } = await here.node([
    "--import",
    "./fetch.mjs",
    toolpoolBin,
    "status",
    "--url",
    url,
  ]);
  expect(stdout).toContain(sent);
  expect(output).toContain('toolpool.js token"');
});
