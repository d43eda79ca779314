import { rm } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { codeOf, deployment } from "./running.ts";

function slowWrite() {
  const gate = Promise.withResolvers<object>();
  return {
    tools: [tool("update", { run: () => gate.promise })],
    finish: () => gate.resolve({ done: true }),
  };
}

test("SIGTERM lets a call in flight finish, and refuses new ones", async () => {
  const spec = slowWrite();
  const { crm, start } = await deployment(spec);
  const server = await start();
  const inFlight = server.call("crm__write__update");
  await expect.poll(() => crm.count("tools/call")).toBe(1);
  server.child.kill("SIGTERM");
  await server.waitFor(/Stopping/);
  expect((await server.send("tools/list")).status).toBe(503);
  spec.finish();
  expect((await inFlight).structuredContent).toEqual({ done: true });
  expect(await server.exited).toBe(0);
  expect(server.output()).toMatch(/"tool":"crm__write__update","class":"write","outcome":"ok"/);
});

test("after a crash in mid-write, a repeat is told that the outcome is unknown, and does not run", async () => {
  const spec = slowWrite();
  const { crm, dir, start } = await deployment(spec);
  const state = ["--state", join(dir.path, "state")];
  const first = await start(...state);
  const lost = first.call("crm__write__update", { _callId: "k" }).catch(() => "lost");
  await expect.poll(() => crm.count("tools/call")).toBe(1);
  await first.stop("SIGKILL");
  expect(await lost).toBe("lost");
  spec.finish();

  const second = await start(...state);
  expect(codeOf(await second.call("crm__write__update", { _callId: "k" }))).toBe("outcome_unknown");
  expect(crm.count("tools/call")).toBe(1);
});

test("a changed config is picked up without dropping a call, and a bad edit is refused", async () => {
  const spec = slowWrite();
  const { crm, config, dir, start } = await deployment(spec);
  const server = await start();
  const inFlight = server.call("crm__write__update");
  await expect.poll(() => crm.count("tools/call")).toBe(1);

  await dir.write({
    "toolpool.json": { ...config, mcpServers: { crm: { url: crm.url, reads: ["*"] } } },
  });
  await server.waitFor(/reloaded/);
  expect(await server.names()).toContain("crm__update");
  spec.finish();
  expect((await inFlight).structuredContent).toEqual({ done: true });

  await dir.write({ "toolpool.json": '{ "pools": ' });
  await server.waitFor(/toolpool\.json:1:\d+: Not valid JSON.*stays in force/);
  await dir.write({ "toolpool.json": { ...config, agents: {} } });
  await server.waitFor(/pools\.main\.agents.*stays in force/);
  expect(await server.names()).toContain("crm__update");
});

test("on loopback, a request for another Host is refused", async () => {
  const server = await (await deployment({ tools: [] })).start();
  const status = await new Promise((resolve) =>
    request(`${server.url}/agent/main`, { headers: { host: "rebound.example" } }, (response) =>
      resolve(response.resume().statusCode),
    ).end(),
  );
  expect(status).toBe(403);
});

test("lock pins the tools, --check shows a change, and the server withholds it until it is locked", async () => {
  const spec = { tools: [tool("find", { readOnly: true })] };
  const { dir, start } = await deployment(spec);
  expect(await dir.toolpool(["lock", "--check"])).toMatchObject({
    code: 1,
    output: expect.stringContaining("no lock file"),
  });
  expect((await dir.toolpool(["lock"])).code).toBe(0);
  const reviewed = await dir.read("toolpool.lock.json");
  await dir.write({ "toolpool.lock.json": `\uFEFF${reviewed.replaceAll("\n", "\r\n")}` });
  expect((await dir.toolpool(["lock", "--check"])).code).toBe(0);

  spec.tools = [
    tool("find", { readOnly: true, description: "find\u{E0041}\u001b[2K" }),
    tool("wipe"),
  ];
  const check = await dir.toolpool(["lock", "--check"]);
  expect(check.code).toBe(5);
  expect(check.stdout).toContain(
    'changed: crm › find › description\n  - "find"\n  + "find\\udb40\\udc41\\u001b[2K"',
  );
  expect(check.stdout).toContain("added: crm › wipe");
  expect((await dir.toolpool(["doctor"])).stdout).toContain("differs from the lock");

  const server = await start();
  expect(await server.names()).toEqual(["read_result"]);
  await rm(join(dir.path, "toolpool.lock.json"));
  await server.waitFor(/no lock file.*stays in force/);
  expect(await server.names()).toEqual(["read_result"]);
  await dir.toolpool(["lock"]);
  await expect.poll(server.names).toEqual(["crm__find", "crm__write__wipe", "read_result"]);
});
