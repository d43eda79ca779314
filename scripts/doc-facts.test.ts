import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@fixtures/harness";
import { marked, type Tokens } from "marked";
import { expect, test } from "vitest";
import { configSchema } from "../packages/server/src/config/schema.ts";
import { MIGRATIONS } from "../packages/server/src/store/migrations.ts";

const read = (pattern: string) =>
  globSync(pattern, { cwd: ROOT, exclude: ["**/*.test.ts"] })
    .map((file) => readFileSync(join(ROOT, file), "utf8"))
    .join("\n");

const UNITS: Record<string, number> = {
  MiB: 1024 ** 2,
  GiB: 1024 ** 3,
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: 86_400_000,
};

test("the table of limits has every limit, with its default", () => {
  const rows = tableUnder("docs/server.md", "Limits");
  const documented = rows.map(([key = "", value = ""]) => [key.slice(1, -1), amountOf(value)]);
  const { limits } = configSchema.shape;
  expect(Object.fromEntries(documented)).toEqual(limits.parse({}));
});

test("the table of stored formats has the versions that the code writes", () => {
  const version = (files: string, pattern: RegExp) => Number(pattern.exec(read(files))?.[1]);
  const inServer = (pattern: RegExp) => version("packages/server/src/**/*.ts", pattern);
  const rows = tableUnder("docs/install.md", "Upgrading");
  expect(Object.fromEntries(rows.map(([name, number]) => [name, Number(number)]))).toEqual({
    Config: inServer(/reads config version (\d+)/),
    "Lock file": inServer(/reads lock version (\d+)/),
    "`state.sqlite`": MIGRATIONS.length,
    "Redis keys": version("packages/store-redis/src/*.ts", /FORMAT = (\d+)/),
    "A write's record": version("packages/server/src/call/*.ts", /readonly version: (\d+)/),
    "A plan": version("packages/server/src/surface/plans/*.ts", /readonly version: (\d+)/),
    "Marks of conversations that have written": inServer(/`state:v(\d+):/),
    "Grants and sign-ins": inServer(/`sign-in:v(\d+):/),
    "Encrypted values": version("internal/oauth/src/*.ts", /FORMAT = (\d+)/),
    "`oauth.sqlite`": version("packages/auth-oauth/src/*.ts", /FORMAT = (\d+)/),
    "Saved catalogs": inServer(/`catalog:v(\d+):/),
    "Search vectors": inServer(/`vectors:v(\d+):/),
    "`toolpool probe`'s files": version("packages/cli/src/probe/*.ts", /VERSION = (\d+)/),
    "The catalog probe's files": version("apps/probe/src/**/*.ts", /REPORT_VERSION = (\d+)/),
  });
});

test.for([
  ["config key", configKeys],
  ["flag", () => matches(read("packages/cli/src/**/*.ts"), /option\(\s*"(--[\w-]+)/gi)],
  ["code of a failed call", failureCodes],
] as const)("the manual names every %s", ([, list]) => {
  const code = matches(read("docs/*.md"), /(```[^]*?```|`[^`\n]+`)/g);
  const named = new Set(matches(code.join(" "), /([\w-]+)/g));
  const names = list();
  expect(names.length).toBeGreaterThan(10);
  // `--token` exists only to be refused.
  expect(names.filter((name) => !named.has(name) && name !== "--token")).toEqual([]);
});

function configKeys(): string[] {
  const keys: string[] = [];
  configSchema.toJSONSchema({
    io: "input",
    unrepresentable: "any",
    override: ({ jsonSchema }) => void keys.push(...Object.keys(jsonSchema.properties ?? {})),
  });
  return keys;
}

function failureCodes(): string[] {
  const types = matches(
    read("packages/{server,sandbox}/src/**/*.ts"),
    /type \w+ErrorCode =([^;]+)/g,
  );
  return matches(types.join(" "), /"(\w+)"/g);
}

function matches(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, group = ""]) => group);
}

/** The rows of the first table after a heading. */
function tableUnder(page: string, heading: string): string[][] {
  const tokens = marked.lexer(read(page).split(`\n## ${heading}\n`)[1] ?? "");
  const table = tokens.find((token): token is Tokens.Table => token.type === "table");
  return table?.rows.map((row) => row.map(({ text }) => text)) ?? [];
}

/** Such as "4 MiB", "5 minutes" or "10,000". */
function amountOf(text: string): number | undefined {
  if (text === "None") return undefined;
  const [count = "", unit] = text.replaceAll(",", "").replace(/s$/, "").split(" ");
  return Number(count) * (unit ? Number(UNITS[unit]) : 1);
}
