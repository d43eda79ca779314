import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { tempDir } from "@fixtures/harness";
import { type FixtureTool, startService, tool } from "@fixtures/services";
import type { ServiceCatalog } from "@fixtures/services/catalog";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { z } from "zod";
import type { Rig } from "../rig/rig.ts";
import { characterGraph, packagePath } from "./data.ts";
import type { Call } from "./script.ts";

export interface LongTaskServices {
  readonly catalogs: ServiceCatalog[];
  /** Keeps the last turn's service from answering, as if it were starting, until this is disposed. */
  holdLast(): Disposable;
}

const repo = {
  owner: z.string().describe("Repository owner"),
  repo: z.string().describe("Repository name"),
};
const listing = {
  ...repo,
  state: z.enum(["open", "closed", "all"]).optional().describe("Filter by state"),
  page: z.int().min(1).optional().describe("Page number"),
  per_page: z.int().min(1).max(100).optional().describe("Results on each page"),
};
const sql = { sql: z.string().describe("The SELECT statement to run") };

/** Serves the script's recorded replies, and two real servers, where eve and the pool can reach them. */
export async function startLongTaskServices(
  running: AsyncDisposableStack,
  rig: Rig,
  calls: readonly Call[],
): Promise<LongTaskServices> {
  const replayed = (name: string, description: string, input: z.ZodRawShape): FixtureTool => ({
    definition: tool(name, { description, input, readOnly: true }).definition,
    async call(args) {
      const call = calls.find((one) => one.tool === name && isDeepStrictEqual(one.input, args));
      return { content: [{ type: "text", text: call?.reply ?? "Nothing was recorded for that." }] };
    },
  });
  const dir = await tempDir();
  running.defer(() => dir.remove());
  const graph = join(dir.path, "memory.jsonl");
  await writeFile(
    graph,
    characterGraph().map((item) => `${JSON.stringify(item)}\n`),
  );

  const github = [
    replayed("get_repository", "Get a GitHub repository and its settings.", repo),
    replayed("list_issues", "List the issues of a GitHub repository.", listing),
    replayed("list_pull_requests", "List the pull requests of a GitHub repository.", listing),
    replayed("get_release", "Get a release by its tag.", { ...repo, tag: z.string() }),
    replayed("get_workflow_job", "Get one job of a workflow run.", { ...repo, job_id: z.int() }),
    replayed("get_advisory", "Get a security advisory.", { ...repo, ghsa_id: z.string() }),
  ];
  const services: [name: string, description: string, tools: FixtureTool[]][] = [
    ["github", "Repositories, issues and releases.", github],
    ["warehouse", "Cars and flights.", [replayed("query", "Run a read-only SQL query.", sql)]],
    ["catalog", "Films.", [replayed("execute_sql", "Execute SQL in the database.", sql)]],
    ["survey", "Penguins.", [replayed("read_query", "Read rows with a SELECT query.", sql)]],
    [
      "files",
      "Data files.",
      await localServer(running, "filesystem", [packagePath("vega-datasets")]),
    ],
    [
      "memory",
      "A knowledge graph.",
      await localServer(running, "memory", [], { MEMORY_FILE_PATH: graph }),
    ],
  ];

  let started: Promise<undefined> | undefined;
  for (const [n, [name, , tools]] of services.entries()) {
    const intercept = () => (n === services.length - 1 ? started : undefined);
    rig.route(name, running.use(await startService({ tools, intercept })).url);
  }
  return {
    catalogs: services.map(([name, description, tools]) => ({
      name,
      description,
      tools: tools.map(({ definition }) => definition),
    })),
    holdLast() {
      const { promise, resolve } = Promise.withResolvers<undefined>();
      started = promise;
      return { [Symbol.dispose]: () => resolve(undefined) };
    },
  };
}

/** The tools of one of MCP's reference servers, passed on unchanged, since eve has no stdio. */
async function localServer(
  running: AsyncDisposableStack,
  name: string,
  args: string[],
  env: Record<string, string> = {},
): Promise<FixtureTool[]> {
  const main = packagePath(`@modelcontextprotocol/server-${name}/dist/index.js`);
  const client = new Client({ name: "toolpool-probe", version: "1" });
  running.defer(() => client.close());
  const program = { command: process.execPath, args: [main, ...args], env };
  await client.connect(new StdioClientTransport({ ...program, stderr: "ignore" }));
  return (await client.listTools()).tools.map((definition) => ({
    definition,
    call: (input) =>
      client.callTool({
        name: definition.name,
        arguments: input as Record<string, unknown>,
      }) as ReturnType<FixtureTool["call"]>,
  }));
}
