import { sha256 } from "@fixtures/harness";
import { startEndpoint, startService, tool } from "@fixtures/services";
import { createPoolServer } from "@toolpool/server";
import { expect, onTestFinished, test, vi } from "vitest";
import { poolInstructions, poolTools } from "../src/index.ts";
import { evaluate } from "./evaluate.ts";

vi.mock("../src/session-state.ts", () => import("./kept-state.ts"));

const TOKEN = "marked-token-of-the-app";

/** A pool whose service "erp" lists its tools once `start()` is called, and one conversation with it. */
async function conversation(settings: object = {}) {
  const running = new AsyncDisposableStack();
  onTestFinished(() => running.disposeAsync());
  const gate = Promise.withResolvers<undefined>();
  const erp = running.use(
    await startService({
      tools: [tool("orders", { readOnly: true })],
      instructions: "Use cents.",
      intercept: ({ method }) => (method === "tools/list" ? gate.promise : undefined),
    }),
  );
  const configWith = (more: object) => ({
    mcpServers: { erp: { url: erp.url } },
    pools: { main: { servers: ["erp"], agents: ["app"], ...settings, ...more } },
    agents: { app: { tokenSha256: [sha256(TOKEN)] } },
    limits: { catalogWaitMs: 50 },
  });
  const server = createPoolServer(configWith({}), { logger: { info() {}, warn() {} } });
  running.defer(server.close);
  running.defer(() => gate.resolve(undefined));
  const { url } = running.use(await startEndpoint((_received, request) => server.fetch(request)));
  const options = { url, pool: "main", getToken: () => TOKEN, ttlMs: 0 };
  const [tools, instructions] = [poolTools(options), poolInstructions(options)];
  let turns = 0;
  return {
    start: async () => {
      gate.resolve(undefined);
      await expect.poll(() => server.status().services.erp?.state, { timeout: 9000 }).toBe("ready");
    },
    reload: (more: object) => server.reload(configWith(more)),
    prompt: async () => {
      const turn = { turnId: `turn_${turns++}` };
      const listed = Object.entries<any>(await evaluate(tools, turn));
      const { content } = await evaluate(instructions, turn);
      return JSON.stringify([listed.map(([name, one]) => [name, one.description]), content]);
    },
  };
}

test("a conversation keeps its prompt when a service starts, until the operator changes it", async () => {
  const { prompt, start, reload } = await conversation();
  const first = await prompt();
  await start();
  expect(await prompt()).toBe(first);
  await reload({ instructions: "Be brief." });
  expect(await prompt()).toMatch(/Be brief.*Use cents/);
});

test("a native pool has no search, so a late service's advice comes with its tools", async () => {
  const { prompt, start } = await conversation({ surface: "native" });
  await prompt();
  await start();
  expect(await prompt()).toMatch(/erp__orders.*Use cents/);
});

test("a pin whose service was late waits for the next conversation, and one that is blocked goes", async () => {
  const late = await conversation({ pinned: ["erp__orders"] });
  const first = await late.prompt();
  await late.start();
  expect(await late.prompt()).toBe(first);

  const { prompt, start, reload } = await conversation({ pinned: ["erp__orders"] });
  await start();
  expect(await prompt()).toContain("pool__erp__orders");
  await reload({ tools: { block: ["erp__orders"] } });
  expect(await prompt()).not.toContain("pool__erp__orders");
});
