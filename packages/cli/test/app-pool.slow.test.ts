import { execFile } from "node:child_process";
import { mkdir, readdir, symlink } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { fail, startEndpoint } from "@fixtures/services";
import { expect, test } from "vitest";
import { folder, names } from "./setup.ts";

const MOUNT = "agent/extensions/pool.ts";

async function app(options: string, imports = "", others: object = {}) {
  const here = await folder({
    "package.json": { type: "module", dependencies: { eve: "1", "@toolpool/eve": "1" } },
    [MOUNT]: `import toolpool from "@toolpool/eve";\n${imports}\nexport default toolpool(${options});`,
    ...others,
  });
  const scope = join(here.path, "node_modules/@toolpool");
  await mkdir(scope, { recursive: true });
  await symlink(join(import.meta.dirname, "../../eve"), join(scope, "eve"));
  return here;
}

test("the commands work on an app's own pool, and so does the command that they print", async () => {
  const here = await app(
    `{ functions: { db: { rows, wipe: rows } }, tools: { block } }`,
    'import { rows } from "../lib/rows";\nimport block from "../blocked.json";',
    {
      "agent/lib/rows.ts": `const word: string | undefined = process.env.WORD;
export const rows = { readOnly: true, execute: () => Array.from({ length: 9000 }, (_, n) => ({ n, note: word + n })) };`,
      "agent/blocked.json": ["*wipe"],
      ".env": "WORD=old",
      ".env.local": "WORD=local",
    },
  );
  expect(await here.json(["doctor"])).toMatchObject({ code: 0, ok: true });
  expect(names(await here.json(["tools", "--all"]))).toEqual(["db__rows"]);

  const { output } = await here.toolpool(["call", "db__rows", "--config", MOUNT, "--state", "a b"]);
  const [, printed] = /--whole, to: (.*)/.exec(output) ?? [];
  const command = `${printed} --select '[8999].note'`;
  const { stdout } = await promisify(execFile)("sh", ["-c", command], { cwd: here.path });
  expect(stdout).toContain("local8999");

  await here.toolpool(["call", "db__rows"]);
  expect(await readdir(join(here.path, ".eve"))).toEqual(["toolpool-calls"]);
});

test("doctor names a program's error, and is not offered for a call that it would not make", async () => {
  await using api = await startEndpoint(() => fail(503));
  const openapi = { paths: { "/staff": { get: { operationId: "find" } } } };
  const here = await app(
    JSON.stringify({
      mcpServers: { broken: { command: process.execPath, args: ["absent.js"] } },
      apis: { hr: { openapi, baseUrl: api.url } },
    }),
  );
  const [doctor, toApi, toProgram] = await Promise.all([
    here.toolpool(["doctor"]),
    here.toolpool(["call", "hr__find"]),
    here.toolpool(["call", "broken__any", "--state", "other"]),
  ]);
  expect(doctor.stdout).toContain("It printed: Error: Cannot find module");
  expect(doctor.stdout).not.toContain("| at ");
  expect(toApi.output).toMatch(/HTTP 503.*\n.*Check that the service is running/);
  expect(toProgram.output).toContain("doctor --state other");
});

test.each([
  ["doctor", "{ functions: { a } }", 'import { a } from "@/a";', /Cannot load .*\n.*plain Node/],
  ["tools", '{ pool: "assistant" }', "", /separate server.*--url/],
  ["tools", "{ mcpServer: {} }", "", /"mcpServer" is not an option.*\n$/],
  ["serve", "{ mcpServers: {} }", "", /init --server/],
])("%s on %s names the fix", async (command, options, imports, fix) => {
  const here = await app(options, imports);
  expect(await here.toolpool([command])).toMatchObject({
    code: 1,
    output: expect.stringMatching(fix),
  });
});
