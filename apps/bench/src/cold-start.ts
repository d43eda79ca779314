import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  buildEveApp,
  Conversation,
  installApp,
  packPackages,
  startEveApp,
  tempDir,
} from "@fixtures/harness";
import { type RunningService, startService, tool } from "@fixtures/services";
import { generateCatalog } from "@fixtures/services/catalog";
import { median } from "./speed/timing.ts";
import { atMost, spreadOf, table, targetTable } from "./tables.ts";

const TOOLS = 1000;
const PACKAGES = [
  "eve",
  "connections",
  "approval",
  "discovery",
  "server",
  "sandbox",
  "store-redis",
];

interface Start {
  readonly bootMs: number;
  readonly turnMs: number;
  readonly requests: number;
}

/** The model makes one search, and answers with its hits. */
const agentFile = (search: string): string => `import { defineAgent } from "eve";
import { mockModel } from "eve/evals";
export default defineAgent({
  defaultTools: false,
  model: mockModel(({ toolResults: [hits] }) =>
    hits
      ? { text: JSON.stringify(hits.output) }
      : { toolCalls: [{ name: "${search}", input: { query: "list invoices" } }] },
  ),
});`;
const CHANNEL_FILE = `import { none } from "eve/channels/auth";
import { eveChannel } from "eve/channels/eve";
export default eveChannel({ auth: none() });`;

/**
 * A new process's first search, through a pool inside the app with saved catalogs, and through
 * eve's own search with the same services connected directly.
 *
 * @example console.log(await benchColdStart(7));
 */
export async function benchColdStart(rounds: number): Promise<string> {
  await using stack = new AsyncDisposableStack();
  const root = stack.use(await tempDir()).path;
  const services: RunningService[] = [];
  const mcpServers: Record<string, { url: string; description: string }> = {};
  for (const { name, description, tools } of generateCatalog(TOOLS, 1)) {
    const listed = tools.map((definition) => ({ ...tool(definition.name), definition }));
    const service = stack.use(await startService({ tools: listed }));
    services.push(service);
    mcpServers[name] = { url: service.url, description };
  }

  const connections = Object.entries(mcpServers).map(([name, entry]) => [
    `connections/${name}.ts`,
    `import { defineMcpClientConnection } from "eve/connections";
     export default defineMcpClientConnection(${JSON.stringify(entry)});`,
  ]);
  // From tarballs, since eve bundles a linked package differently from an installed one.
  await installApp(join(root, "direct"), {});
  await installApp(join(root, "pooled"), await packPackages(PACKAGES, root));
  const direct = await build(join(root, "direct"), "eve__search", Object.fromEntries(connections));
  const pooled = await build(join(root, "pooled"), "pool__search_tools", {
    "extensions/pool.ts": `import toolpool from "@toolpool/eve";
      export default toolpool(${JSON.stringify({ mcpServers })});`,
  });

  const starts: [Start[], Start[]] = [[], []];
  // The first round saves the catalogs and warms the disk, and is not counted.
  for (let round = 0; round <= rounds; round += 1) {
    const pair = [await coldStart(direct, services), await coldStart(pooled, services)] as const;
    if (round > 0) for (const side of [0, 1] as const) starts[side].push(pair[side]);
  }
  return report(...starts);
}

async function build(dir: string, search: string, files: Record<string, string>): Promise<string> {
  const all = {
    ...files,
    "agent.ts": agentFile(search),
    "channels/eve.ts": CHANNEL_FILE,
    "instructions.md": "Help.",
  };
  for (const [path, text] of Object.entries(all)) {
    mkdirSync(dirname(join(dir, "agent", path)), { recursive: true });
    writeFileSync(join(dir, "agent", path), text);
  }
  await buildEveApp(dir);
  return dir;
}

async function coldStart(dir: string, services: readonly RunningService[]): Promise<Start> {
  for (const { requests } of services) requests.length = 0;
  const spawnedAt = performance.now();
  await using eve = await startEveApp(dir, { env: {}, stateDir: dir });
  const askedAt = performance.now();
  const { reply, calls } = await (await Conversation.open({ baseUrl: eve.url })).say(
    "Find a tool.",
  );
  const turnMs = performance.now() - askedAt;
  if (!/__\w*invoice/i.test(reply) || calls.length !== 1) {
    throw new Error(`The search found nothing: ${reply}\n${eve.output()}`);
  }
  const requests = services.reduce((sum, service) => sum + service.requests.length, 0);
  return { bootMs: askedAt - spawnedAt, turnMs, requests };
}

function report(direct: Start[], pooled: Start[]): string {
  const turn = (starts: Start[]) => starts.map(({ turnMs }) => turnMs);
  const whole = (starts: Start[]) => starts.map(({ bootMs, turnMs }) => bootMs + turnMs);
  const ratios = (timesOf: typeof turn, starts: Start[]) =>
    timesOf(starts).map((ms, round) => ms / Number(timesOf(direct)[round]));
  const row = (name: string, starts: Start[]) => [
    name,
    ...[turn, whole].flatMap((timesOf) => [
      median(timesOf(starts)).toFixed(0),
      spreadOf(ratios(timesOf, starts)),
    ]),
    String(Math.max(...starts.map(({ requests }) => requests))),
  ];
  return [
    table(
      [
        `Cold start, ${TOOLS} tools`,
        "First turn, ms",
        "÷ direct",
        "With the boot, ms",
        "÷ direct",
        "Service requests",
      ],
      [row("eve, direct", direct), row("One file, saved catalogs", pooled)],
    ),
    targetTable([
      atMost("First turn, against eve's", median(ratios(turn, pooled)), 1),
      atMost("With the boot, against eve's", median(ratios(whole, pooled)), 1),
    ]),
  ].join("\n\n");
}
