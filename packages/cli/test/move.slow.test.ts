import { readdir } from "node:fs/promises";
import { parseEnv } from "node:util";
import { startNode, toolpoolBin } from "@fixtures/harness";
import { startService, tool } from "@fixtures/services";
import { expect, test } from "vitest";
import { folder, names } from "./setup.ts";

const MOUNT = "agent/extensions/pool.ts";
const MOVE = ["init", "--server"];
const mount = (options: string) =>
  `import toolpool from "@toolpool/eve";\n\nexport default toolpool(${options});\n`;
const app = (source: string, others: object = {}) =>
  folder({
    "package.json": { type: "module", dependencies: { eve: "1", "@toolpool/eve": "1" } },
    [MOUNT]: source,
    ...others,
  });

test("a pool of services moves to JSON with its secrets, and admits the app's new token", async () => {
  await using crm = await startService({
    tools: [tool("find", { readOnly: true }), tool("wipe")],
    tokens: ["s3cret"],
  });
  const service = `{ url: "${crm.url}", headers: { Authorization: "Bearer \${CRM_TOKEN}" } }`;
  const here = await app(
    mount(
      `{ mcpServers: { crm: ${service} }, surface: "native", tools: { block: ["*wipe"] }, timeoutMs: 9000 }`,
    ),
    { ".env": "CRM_TOKEN=old", ".env.local": "CRM_TOKEN=s3cret\nMODEL_KEY=mine" },
  );
  const { output } = await here.toolpool(MOVE);
  expect(await here.read(MOUNT)).toBe(mount('{\n  pool: "assistant",\n  timeoutMs: 9000,\n}'));
  expect(parseEnv(await here.read(".env.toolpool"))).toEqual({
    CRM_TOKEN: "s3cret",
    TOOLPOOL_OPERATOR_TOKEN: expect.any(String),
  });
  expect(output).toContain("remove them from .env.local: CRM_TOKEN\n");
  expect(await here.read(".env.local")).not.toContain("OPERATOR");
  const { TOOLPOOL_TOKEN = "" } = parseEnv(await here.read(".env.local"));
  expect(output + (await here.read("toolpool.json"))).not.toMatch(/s3cret|tp_/);

  await using server = startNode([toolpoolBin, "serve", "--port", "0"], { cwd: here.path });
  const env = { TOOLPOOL_URL: await server.waitFor(/listening on (\S+)\n/), TOOLPOOL_TOKEN };
  const args = ["tools", "--url", env.TOOLPOOL_URL, "--pool", "assistant"];
  expect(names(await here.json(args, env))).toEqual(["crm__find", "read_result"]);
  expect(await here.json(["status"], env)).toMatchObject({ code: 0, status: "ready" });
  expect(await here.json(MOVE)).toMatchObject({ written: [] });
});

test("a variable that the agent's code still names is not offered for removal", async () => {
  const env = '{ A: "${OWN}", B: "${SHARED}", C: process.env.READ, D: "${RULE}" }';
  const here = await app(
    mount(`{ mcpServers: { a: { command: "a", env: ${env} } }, when: () => !process.env.RULE }`),
    {
      ".env.local": "MODEL=1\nOWN=1\nREAD=1\nRULE=1\nSHARED=1",
      "agent/tools/a.ts": "process.env.SHARED;",
    },
  );
  expect((await here.toolpool(MOVE)).output).toContain("from .env.local: OWN, READ\n");
});

test("code moves with its imports, constants and comments, and the agent's rules stay", async () => {
  const source = `import { approvalRules } from "@toolpool/approval";
import pool from "@toolpool/eve";
import { add } from "../lib/sums";

type Order = { seats: number };
const PRICE = Number(process.env.PRICE); // In dollars.
const RULES = approvalRules({ deny: ["*wipe"] });

export default pool({
  pool: "desk",
  agent: "clerk",
  // Our own.
  functions: {
    billing: { add, price: { readOnly: true, execute: ({ seats }: Order) => seats * PRICE } },
  },
  approval: RULES, // Reviewed.
  instructions: \`One.
Two.\`,
  stateDir: "state"
});
`;
  const here = await app(source, {
    "agent/lib/sums.ts": "export const add = { execute: (): number => 2 };",
    ".env.local": "PRICE=4",
    "state/other": "kept",
  });
  expect(await here.json(MOVE)).toMatchObject({ code: 0, services: ["billing"] });
  expect(await here.read(MOUNT)).toBe(`import { approvalRules } from "@toolpool/approval";
import pool from "@toolpool/eve";
const RULES = approvalRules({ deny: ["*wipe"] });

export default pool({
  asUser: true,
  pool: "desk",
  approval: RULES, // Reviewed.
});
`);
  const config = await here.read("toolpool.config.ts");
  for (const part of ["type Order", "// In dollars.", "// Our own.", "`One.\nTwo.`", '["clerk"]']) {
    expect(config).toContain(part);
  }
  expect(await here.read(".env.toolpool")).toContain("PRICE=4");
  expect(await here.read(".toolpool/other")).toBe("kept");
  expect(names(await here.json(["tools", "--all"]))).toEqual([
    "billing__write__add",
    "billing__price",
  ]);
});

test.each([
  [mount("{ ...more, mcpServers: {} }"), /spread/],
  [mount("options"), /in place/],
  [mount("{ mcpServers: {}, lock: {} }"), /toolpool\.lock\.json/],
  [mount("{ mcpServers: {}, pool: () => 'a' }"), /plain string/],
  [mount("{ mcpServers: { a: { cwd: import.meta.dirname } } }"), /import\.meta/],
  [mount("{ mcpServers: s3cret s3cret }"), /syntax error on line 3/],
  [`import { a } from "absent";\n${mount("{ functions: { a } }")}`, /does not load.*absent/],
])("%j is refused, and stays as it is", async (source, cause) => {
  const here = await app(source);
  const { code, output } = await here.toolpool(MOVE);
  expect({ code, output }).toEqual({ code: 1, output: expect.stringMatching(cause) });
  expect(output).not.toContain("s3cret");
  expect(await here.read(MOUNT)).toBe(source);
  expect((await readdir(here.path)).sort()).toEqual(["agent", "package.json"]);
});

test("if a file cannot take the move, no state is left behind", async () => {
  const source = mount('{ mcpServers: { a: { command: "a" } } }');
  const here = await app(source, { ".eve/toolpool/state.sqlite": "", ".gitignore/a": "" });
  expect((await here.toolpool(MOVE)).code).toBe(1);
  expect(await here.read(MOUNT)).toBe(source);
  expect(await readdir(here.path)).not.toContain(".toolpool");
});
