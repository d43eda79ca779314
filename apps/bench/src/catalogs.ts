import { residentBytes } from "@fixtures/harness";
import { ask, BENCH_AGENT, serveConfig, startPeer } from "./processes.ts";
import { as } from "./sign-in.ts";
import { firstTool } from "./speed/tools.ts";
import { atMost, table, targetTable } from "./tables.ts";

/** What it costs when each person's catalog differs from the others' in one tool. */
export async function benchCatalogs(people: number, tools: number): Promise<string> {
  const equal = await megabytesFor("equal", people, tools);
  const differing = await megabytesFor("differ", people, tools);
  return [
    table(
      ["People", "Tools", "Resident MB, equal catalogs", "With one tool of their own"],
      [[people, tools, equal, differing].map((value) => value.toFixed(0))],
    ),
    targetTable([
      atMost("Memory with differing catalogs ÷ with equal ones", differing / equal, 1.2),
    ]),
  ].join("\n\n");
}

/** Each person makes a call, which opens their own session, then searches and lists every tool. */
async function megabytesFor(
  catalogs: "equal" | "differ",
  people: number,
  tools: number,
): Promise<number> {
  await using service = await startPeer("peers/service.ts", tools, 0, catalogs);
  const main = { servers: ["crm"], agents: ["bench"] };
  await using pool = await serveConfig({
    mcpServers: { crm: { url: service.url } },
    pools: { main, native: { ...main, surface: "native" } },
    agents: { bench: { ...BENCH_AGENT, users: true } },
  });
  const read = firstTool(tools, "read");
  const call = {
    name: "call_tool",
    arguments: { name: `crm__${read?.name}`, arguments: { id: "1" } },
  };
  const search = { name: "search_tools", arguments: { query: read?.description } };
  const lastTools = new Set<string | undefined>();
  for (let n = 0; n < people; n += 1) {
    const person = as(`person-${n}`);
    for (const params of [call, search]) {
      const result = await ask(pool.url, "tools/call", params, person);
      if (result.isError) throw new Error(`The pool refused a call: ${JSON.stringify(result)}`);
    }
    const listing = await ask(pool.url.replace(/main$/, "native"), "tools/list", {}, person);
    lastTools.add(listing.tools?.[tools - 1]?.name);
  }
  if (lastTools.size !== (catalogs === "equal" ? 1 : people)) {
    throw new Error(`${people} people were listed ${lastTools.size} different catalogs.`);
  }
  return residentBytes(pool) / 1e6;
}
