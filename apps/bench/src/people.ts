import { randomBytes } from "node:crypto";
import { residentBytes } from "@fixtures/harness";
import { startOAuthService, startSdkProvider } from "@fixtures/identity-provider";
import { tool } from "@fixtures/services";
import { ask, BENCH_AGENT, serveConfig } from "./processes.ts";
import { as, signIn } from "./sign-in.ts";
import { median, p50, throughput } from "./speed/timing.ts";
import { benchTools } from "./speed/tools.ts";
import { atMost, spreadOf, table, targetTable } from "./tables.ts";

const TOOLS = 100;

/** Many people sign in to one service and use it. The same service on one token is the baseline. */
export async function benchPeople(
  plan: Record<"people" | "rounds" | "calls", number>,
): Promise<string> {
  await using provider = await startSdkProvider();
  const whoami = tool("whoami", {
    readOnly: true,
    run: async (_args, { token = "" }) => ({ account: await provider.accountOf(token) }),
  });
  const others = benchTools(TOOLS).map((definition) => ({ ...whoami, definition }));
  await using notes = await startOAuthService(provider, { tools: [whoami, ...others] });
  const personal = { url: notes.mcpUrl, signIn: { per: "user" } };
  const configOf = (mcpServers: object) => ({
    encryptionKey: randomBytes(32).toString("hex"),
    mcpServers,
    pools: { main: { servers: Object.keys(mcpServers), agents: ["bench"] } },
    agents: { bench: { ...BENCH_AGENT, users: true } },
    limits: { sessionIdleMs: 3_600_000 },
  });
  const call = async (url: string, service: string, person: string, account = person) => {
    const params = { name: "call_tool", arguments: { name: `${service}__whoami` } };
    const result = await ask(url, "tools/call", params, as(person));
    if (result.structuredContent?.account !== account) {
      throw new Error(`The pool gave a wrong result: ${JSON.stringify(result)}`);
    }
  };

  {
    // The only way to a token of this provider's is a sign-in.
    await using first = await serveConfig(configOf({ personal }));
    await signIn(first.url, "personal", "team");
    await call(first.url, "personal", "team");
  }
  const headers = { authorization: `Bearer ${notes.calls.at(-1)?.token}` };
  await using pool = await serveConfig(
    configOf({ personal, shared: { url: notes.mcpUrl, headers } }),
  );
  let next = 0;
  const someone = () => `person-${next++ % plan.people}`;
  const sharedCall = () => call(pool.url, "shared", someone(), "team");
  const search = { name: "search_tools", arguments: { query: "whoami" } };

  await throughput(2 * plan.people, sharedCall);
  const before = residentBytes(pool) / 1e6;
  await throughput(plan.people, async (n) => {
    await signIn(pool.url, "personal", `person-${n}`);
    await ask(pool.url, "tools/call", search, as(`person-${n}`));
    await call(pool.url, "personal", `person-${n}`);
    notes.requests.length = 0;
  });
  const rounds: Record<"sharedMs" | "personalMs" | "ratio", number>[] = [];
  while (rounds.length < plan.rounds) {
    // Call by call, since a shared machine's speed drifts by more than the two differ.
    const [shared, own]: [number[], number[]] = [[], []];
    while (own.length < plan.calls) {
      shared.push(await p50(1, sharedCall));
      own.push(await p50(1, () => call(pool.url, "personal", someone())));
    }
    const [sharedMs, personalMs] = [median(shared), median(own)];
    rounds.push({ sharedMs, personalMs, ratio: personalMs / sharedMs });
    notes.requests.length = 0;
  }
  const after = residentBytes(pool) / 1e6;

  const ratios = rounds.map(({ ratio }) => ratio);
  const times = (["sharedMs", "personalMs"] as const).map((key) =>
    median(rounds.map((round) => round[key])).toFixed(2),
  );
  const sizes = [plan.people, before, after].map((value) => value.toFixed(0));
  return [
    table(
      ["People", "MB before", "MB after", "Shared p50 ms", "Personal p50 ms", "÷ shared"],
      [[...sizes, ...times, spreadOf(ratios)]],
    ),
    targetTable([
      atMost("MB that the people add", after - before, 100),
      atMost("p50 of a personal call ÷ a shared one's", median(ratios), 1.1),
    ]),
  ].join("\n\n");
}
