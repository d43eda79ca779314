import { type ReceivedRequest, startEndpoint } from "@fixtures/services";
import { generateCatalog, MIN_TOOLS } from "@fixtures/services/catalog";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { checkCap } from "../src/matrix/check-cap.ts";
import { runCell } from "../src/matrix/run-cell.ts";
import type { Check, Surface } from "../src/report/schema.ts";
import { Rig } from "../src/rig/rig.ts";
import { recordOf } from "../src/truth.ts";

const SEED = 1;
const running = new AsyncDisposableStack();
let rig: Rig;

beforeAll(async () => {
  rig = await Rig.install(running);
  await rig.build("fixed", generateCatalog(MIN_TOOLS, SEED));
});
afterAll(() => running.disposeAsync());

/** Given the real server's reply, and the means to ask it again, gives the faulty server's. */
type Fault = (
  reply: string,
  request: ReceivedRequest & { again: () => Promise<unknown> },
) => string | Promise<string>;

/**
 * Runs `work` with each pool server behind a fault. It acts on HTTP alone, so it holds however the
 * server is built, and the probe cannot tell the two apart.
 */
async function withFault<T>(fault: Fault, work: () => Promise<T>): Promise<T> {
  let applied = 0;
  let upstream = "";
  await using proxy = await startEndpoint(async (received, request) => {
    const { method, headers } = request;
    const body = method === "POST" ? await request.text() : undefined;
    const ask = () => fetch(upstream + received.path, { method, headers, body });
    const response = await ask();
    if (!response.ok || received.id === undefined) return response;
    const reply = await response.text();
    const again = async () => {
      applied += 1;
      await (await ask()).text();
    };
    const faulty = await fault(reply, { ...received, again });
    if (faulty !== reply) applied += 1;
    const kept = new Headers(response.headers);
    kept.delete("content-length");
    return new Response(faulty, { status: response.status, headers: kept });
  });
  const startPools = rig.startPools.bind(rig);
  vi.spyOn(rig, "startPools").mockImplementation(async (...args) => {
    const server = await startPools(...args);
    upstream = server.url;
    for (const [path, target] of rig.tap.routes) {
      if (path.startsWith("/pool/")) rig.tap.routes.set(path, proxy.url + new URL(target).pathname);
    }
    return { ...server, url: proxy.url };
  });
  const result = await work();
  expect(applied, "times that the fault applied").toBeGreaterThan(0);
  return result;
}

const cellOn = (surface: Surface, repeats = 1) =>
  runCell(rig, { tools: 40, surface, wiring: "fixed", seed: SEED, repeats, hits: 3 });

/** The failed checks' problems, by name. */
const red = (checks: Check[]) =>
  Object.fromEntries(checks.filter((c) => !c.passed).map((c) => [c.name, c.problems.join("\n")]));
const saying = (text: string) => expect.stringContaining(text);
const amountOf = (tool: string, id: string) => String(recordOf(SEED, tool, id).amount);

test("with no fault every check passes, and fresh processes give the same counts", async () => {
  // At least three repeats, so that a stall in one is outvoted.
  const [one, two] = [await cellOn("native", 3), await cellOn("native", 4)];
  expect(Object.fromEntries(one.checks.map(({ name, passed }) => [name, passed]))).toEqual({
    answers: true,
    isolation: true,
    cache: true,
    guidance: true,
    paging: true,
    secrecy: true,
    listing: true,
  });
  for (const [task, { counts, mcpRequests }] of Object.entries(one.cell.tasks)) {
    expect(two.cell.tasks[task]).toMatchObject({ counts, mcpRequests });
  }
  expect(red([await checkCap(rig, SEED)])).toEqual({});
});

test.for<[string, Surface, Fault, object]>([
  [
    "changes an amount",
    "meta",
    (reply) => reply.replaceAll(amountOf("get_contact", "co-42"), "1"),
    { answers: saying(`${amountOf("get_contact", "co-42")} is not in`) },
  ],
  [
    "gives one session's result to another",
    "meta",
    (reply) =>
      reply
        .replaceAll("held-0-0", "held-1-0")
        .replaceAll(amountOf("get_invoice", "held-0-0"), amountOf("get_invoice", "held-1-0")),
    { isolation: saying("held-0-0 is not in") },
  ],
  [
    "lists one tool in place of another",
    "native",
    (reply) => reply.replaceAll("forge__get_commit", "forge__get_secret"),
    { listing: "forge__get_commit is missing.\nforge__get_secret should not be listed." },
  ],
  [
    "loses a character of a page, and no amount",
    "meta",
    (reply, { params }) => (params?.name === "read_result" ? reply.replaceAll("🙂", "") : reply),
    { paging: saying("Expected"), answers: saying("orders of acme") },
  ],
  [
    "serves the same page for ever",
    "meta",
    (reply, { params }) =>
      params?.name === "read_result" ? reply.replace(/(nextOffset\\?":)\d+/g, "$1 1") : reply,
    { paging: saying("did not advance"), answers: saying("did not advance") },
  ],
  [
    "calls the service twice for a paged result",
    "native",
    async (reply, { params, again }) => {
      if (params?.name === "stock__list_orders") await again();
      return reply;
    },
    { paging: "One result took 2 service calls." },
  ],
  [
    "withholds its guidance, so that the agent asks again",
    "meta",
    (reply) => reply.replace('"instructions":', '"withheld":'),
    { guidance: expect.stringMatching(/asked for guidance 2 times.*had no guidance/s) },
  ],
  [
    "puts the time in its guidance",
    "meta",
    (reply) => reply.replace('"instructions":"', `$&It is ${performance.now()}. `),
    { cache: saying("The system text changed") },
  ],
  [
    "repeats the agent's token in its tools",
    "meta",
    (reply, { headers }) =>
      reply.replaceAll('"description":"', `"description":"${headers.authorization} `),
    { secrecy: saying("model-inputs.jsonl") },
  ],
])("a server that %s turns only the matching checks red", async ([, surface, fault, expected]) => {
  const { checks } = await withFault(fault, () => cellOn(surface));
  expect(red(checks)).toEqual(expected);
});

test("a server that lists 1,001 native tools turns the cap check red", async () => {
  const startPools = rig.startPools.bind(rig);
  vi.spyOn(rig, "startPools").mockImplementation((services, settings) =>
    startPools(services, { ...settings, native: { surface: "native", maxNativeTools: 2000 } }),
  );
  expect(red([await checkCap(rig, SEED)])).toEqual({ cap: saying("listed 1002 tools") });
});

test("a server whose meta pool loses the tool past the cap turns the cap check red", async () => {
  const last = generateCatalog(1001, SEED)[0].tools.at(-1)?.name;
  const fault: Fault = (reply) => reply.replaceAll(`__${last}`, "__lost");
  expect(red([await withFault(fault, () => checkCap(rig, SEED))])).toEqual({
    cap: saying("did not serve"),
  });
});
