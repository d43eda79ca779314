import { cpSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  buildEveApp,
  Conversation,
  eveBin,
  freePort,
  installApp,
  installedVersion,
  packPackages,
  ROOT,
  startEveApp,
  startNode,
  tempDir,
} from "@fixtures/harness";
import {
  Browser,
  startOAuthService,
  startSdkProvider,
  walkSignIn,
} from "@fixtures/identity-provider";
import {
  startEndpoint,
  startLinkService,
  startService,
  startShippingApi,
  tool,
} from "@fixtures/services";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { z } from "zod";

vi.setConfig({ testTimeout: 300_000, hookTimeout: 600_000 });

const PACKAGES = ["eve", "connections", "approval", "discovery", "server", "sandbox"];
/** Beside the sample's own mount. It has another name, other services and a sign-in. */
const SECOND_MOUNT = `import toolpool from "@toolpool/eve";
export default toolpool({
  mcpServers: { notes: { url: "\${NOTES_URL}", signIn: { per: "user" } } },
  encryptionKey: "${"ab".repeat(32)}",
  identify: (request) => ({
    principalId: /user=(\\w+)/.exec(request.headers.get("cookie") ?? "")?.[1] ?? "ada",
    principalType: "user",
    authenticator: "test",
  }),
  surface: "native",
  suggestions: false,
});`;
const THIRD_MOUNT = `import toolpool from "@toolpool/eve";
export default toolpool({
  mcpServers: { shop: { url: "\${SHOP_URL}" } },
  functions: { till: { open: { needsApproval: true, execute: () => "Opened." } } },
  suggestions: false,
});`;
const OPEN_TILL: [string, object] = ["store__call_write_tool", { name: "till__write__open" }];
const PROGRAM = `const [{ seats }] = (await tools.crm__find_customers({ name: "" })).customers;
const { shipments } = await tools.shipping__list_shipments({});
return tools.billing__delay_credit({ seats, delayed: shipments.length });`;

const running = new AsyncDisposableStack();
afterAll(() => running.disposeAsync());
const scratch = running.use(await tempDir()).path;
const [app, moved] = [join(scratch, "app"), join(scratch, "moved")];
const rows = Array.from({ length: 40_000 }, (_, id) => ({ id, dollars: 2 }));
const crm = running.use(
  await startService({
    instructions: "Never guess an id.",
    tools: [
      tool("find_customers", {
        readOnly: true,
        input: { name: z.string() },
        run: () => ({ customers: [{ seats: 5 }] }),
      }),
      tool("list_invoices", { readOnly: true, run: () => ({ rows }) }),
      tool("list_automobiles", { readOnly: true }),
    ],
  }),
);
const shipping = running.use(await startShippingApi());
const notes = running.use(await startOAuthService(running.use(await startSdkProvider())));
const shop = running.use(await startLinkService("v2"));

let steps: object[] = [];
const prompts: string[] = [];
const model = running.use(
  await startEndpoint(({ params }) => {
    prompts.push(JSON.stringify(params));
    return Response.json(steps.shift() ?? { text: "done" });
  }),
);
const env = {
  MODEL_URL: model.url,
  CRM_URL: crm.url,
  CRM_TOKEN: "marked-crm-token",
  SHIPPING_DOCUMENT_URL: shipping.documentUrl,
  SHIPPING_TOKEN: shipping.token,
  NOTES_URL: notes.mcpUrl,
  SHOP_URL: shop.url,
};

/** A turn of Ada's in which the model makes these calls. */
async function turn(baseUrl: string, ...calls: [name: string, input: object][]) {
  steps = calls.map(([name, input]) => ({ toolCalls: [{ name, input }] }));
  const chat = await Conversation.open({ baseUrl, auth: { bearer: "user:ada" } });
  const outcome = await chat.say("go");
  return { chat, outcome, outputs: outcome.calls.map(({ output }) => output) };
}

async function expectProgramAndSelect(url: string, tool = "execute_code") {
  const { outputs } = await turn(
    url,
    [`pool__${tool}`, { code: PROGRAM }],
    // Large enough to be selected from on a thread.
    ["pool__call_tool", { name: "crm__list_invoices", select: "sum(rows[].dollars)" }],
  );
  expect(outputs).toEqual([
    { result: { dollars: 20 * shipping.shipments.length } },
    { result: 80_000 },
  ]);
  expect(prompts.at(-1)).toContain("Never guess an id.");
  expect(prompts.join()).not.toContain("marked-crm-token");
}

beforeAll(async () => {
  const sample = join(ROOT, "apps/sample-agent");
  // `eve dev` would otherwise install just-bash by itself.
  await installApp(
    app,
    await packPackages(PACKAGES, scratch),
    { strictDepBuilds: false },
    {
      "just-bash": installedVersion("just-bash", sample),
    },
  );
  cpSync(join(sample, "one-file/agent"), join(app, "agent"), { recursive: true });
  // Its model asks the test what to say, and its callers name themselves.
  cpSync(join(ROOT, "fixtures/connecta-agent/agent/agent.ts"), join(app, "agent/agent.ts"));
  cpSync(
    join(ROOT, "fixtures/test-agent/agent/channels/eve.ts"),
    join(app, "agent/channels/eve.ts"),
  );
  writeFileSync(join(app, "agent/extensions/personal.ts"), SECOND_MOUNT);
  writeFileSync(join(app, "agent/extensions/store.ts"), THIRD_MOUNT);
  // With none of the variables that the mounts read.
  await buildEveApp(app);
  cpSync(join(app, ".output"), join(moved, ".output"), { recursive: true, verbatimSymlinks: true });
});

/** The output alone, with nothing left where it was built. */
async function startMoved(more: object = {}) {
  const stack = new AsyncDisposableStack();
  renameSync(app, `${app}-away`);
  stack.defer(() => renameSync(`${app}-away`, app));
  const eve = stack.use(await startEveApp(moved, { env: { ...env, ...more }, stateDir: moved }));
  return Object.assign(stack, { url: eve.url, output: eve.output });
}

test("a moved build runs programs, selects, gates a write and signs a person in", async () => {
  await using eve = await startMoved();
  expect(crm.requests).toEqual([]);
  await expectProgramAndSelect(eve.url);

  const before = shipping.shipments.length;
  const body = { customerId: "cus_101", item: "Cable" };
  const write = await turn(eve.url, [
    "pool__call_write_tool",
    { name: "shipping__write__create_shipment", arguments: { body } },
  ]);
  expect([write.outcome.waiting.length, shipping.shipments.length]).toEqual([1, before]);
  await write.chat.answer(write.outcome, "approve");
  expect(shipping.shipments).toHaveLength(before + 1);
  await expect.poll(eve.output).toMatch(/"tool":"shipping__write__create_shipment".*"callId":/);

  const { chat, outcome } = await turn(
    eve.url,
    ["personal__notes__sign_in", {}],
    ["personal__notes__whoami", {}],
  );
  const [link = ""] =
    /http:[^"]+\/eve\/v1\/toolpool\/sign-in\/[^"]+/.exec(JSON.stringify(outcome.waiting)) ?? [];
  await walkSignIn(link, { account: "ada" });
  expect((await chat.finish(outcome)).calls.at(-1)?.output).toEqual({ account: "ada" });
  expect(prompts.join()).not.toContain(link);

  for (const path of [
    "agent/assistant",
    "agent/assistant/sign-in",
    "readyz",
    "sign-in/..%2Fagent%2Fassistant",
  ]) {
    const { status } = await fetch(`${eve.url}/eve/v1/toolpool/${path}`, { method: "POST" });
    expect([404, 410], path).toContain(status);
  }
});

test("a person sees their accounts by a private link, and disconnects one from the chat", async () => {
  await using eve = await startMoved();
  const shown = await turn(eve.url, ["personal__toolpool__show_accounts", {}]);
  const { url: link = "" } = shown.outcome.waiting[0]?.request.signIn ?? {};
  const browser = new Browser({ account: "ada" });
  expect((await browser.open(link, "GET", { cookie: "user=bo" })).status).toBe(403);
  expect((await browser.open(link, "GET")).text).toContain("Switch account");
  expect((await browser.open(`${link}?cancel`, "POST")).text).toContain("Any changes are saved");
  expect((await shown.chat.finish(shown.outcome)).calls.at(-1)?.output).toMatchObject({
    accounts: [{ service: "notes", connected: true }],
  });
  expect(prompts.join()).not.toContain(link);

  const disconnect = "personal__toolpool__write__disconnect_account";
  const { chat, outcome } = await turn(eve.url, [disconnect, { service: "notes" }]);
  expect(outcome.waiting).toHaveLength(1);
  expect((await chat.answer(outcome, "approve")).calls).toMatchObject([
    { output: { wasSignedIn: true, revokedAtProvider: true } },
  ]);
  const again = await turn(eve.url, ["personal__notes__sign_in", {}]);
  expect(again.outcome.waiting[0]?.request.signIn?.url).toContain("/sign-in/");

  for (const path of ["sign-in", "sign-in/", "sign-in/callback/"]) {
    const cutShort = await fetch(`${eve.url}/eve/v1/toolpool/${path}`);
    expect(await cutShort.text(), path).toContain("<h1>This link is incomplete");
  }
});

test("a service's own link goes to the person, and the approved write then runs", async () => {
  await using eve = await startMoved();
  const { chat, outcome } = await turn(eve.url, [
    "store__call_write_tool",
    { name: "shop__write__pay" },
  ]);
  const paused = await chat.answer(outcome, "approve");
  const { url = "", instructions = "" } = paused.waiting[0]?.request.signIn ?? {};
  await fetch(url);
  await fetch(instructions.split(" ").at(-1) ?? "");
  expect((await chat.finish(paused)).calls.at(-1)?.output).toEqual({ paid: 1 });
  expect(prompts.join() + eve.output()).not.toContain(shop.code);
});

test("the next process searches, synonyms included, with no request to the service", async () => {
  crm.requests.length = 0;
  await using eve = await startMoved();
  const { outputs } = await turn(eve.url, ["pool__search_tools", { query: "car" }]);
  expect(JSON.stringify(outputs)).toContain("crm__list_automobiles");
  expect(crm.requests).toEqual([]);
});

test("on a host that keeps no state it still reads, and refuses a write by naming Redis", async () => {
  await using eve = await startMoved({ AWS_LAMBDA_FUNCTION_NAME: "agent" });
  // With nowhere to keep a plan, `execute_code` counts as a write.
  await expectProgramAndSelect(eve.url, "execute_read_code");
  expect(eve.output()).toContain("Give the pool Redis");
  const { outcome } = await turn(eve.url, OPEN_TILL);
  expect([outcome.waiting, outcome.calls[0]?.outcome]).toEqual([[], "rejected"]);
  expect(prompts.at(-1)).toMatch(/Redis.*idempotentWrites: false/);
});

test("it works under eve dev, where a waiting approval outlasts an edit", async () => {
  const port = String(await freePort());
  const args = ["dev", "--no-ui", "--port", port, "--no-default-extensions"];
  await using eve = startNode([eveBin(app), ...args], { cwd: app, env });
  await eve.waitFor(new RegExp(`(http://\\S+:${port})`));
  await expectProgramAndSelect(`http://127.0.0.1:${port}`);
  expect(eve.output()).not.toContain("Give the pool Redis");

  const url = `http://127.0.0.1:${port}`;
  const { chat, outcome } = await turn(url, OPEN_TILL);
  expect(outcome.waiting).toHaveLength(1);
  writeFileSync(join(app, "agent/instructions.md"), "Edited while an approval waits.");
  await expect
    .poll(async () => turn(url).then(() => prompts.at(-1)), { timeout: 120_000, interval: 1000 })
    .toContain("Edited while");
  expect((await chat.answer(outcome, "approve")).calls).toMatchObject([{ output: "Opened." }]);
});
