import { parseEnv } from "node:util";
import { expect, test } from "vitest";
import { imported } from "./imported.ts";

async function importOne(a: object) {
  const { services, notes, env } = await imported("client.json", { mcpServers: { a } });
  const values = parseEnv(env);
  const filled = JSON.parse(JSON.stringify(services.a), (_key, value) =>
    typeof value === "string" ? value.replace(/\$\{(\w+)\}/g, (_, n) => values[n] ?? "") : value,
  );
  return { written: services.a, shown: JSON.stringify(services) + notes, filled, values };
}

function entryOf(line: string | string[]) {
  const [command, ...args] = typeof line === "string" ? line.split(" ") : line;
  return { command, args };
}

test.each<string | string[]>([
  "db -p swordfish",
  "db -pswordfish --verbose",
  "db -p=swordfish",
  "db -p -swordfish",
  "db --password --swordfish",
  "db --password /swordfish",
  "db --token=swordfish",
  "db --never-heard-of swordfish",
  "db --never-heard-of=swordfish",
  "db admin swordfish",
  "db admin/swordfish",
  "db -u admin:swordfish",
  "db -u admin -p 4711",
  "db --pin 4711",
  "db -- swordfish",
  "db /swordfish+K7MDENG/bPxRfiCY",
  "db postgres://me:swordfish@db/app",
  "db Server=db;Uid=me;Pwd=swordfish",
  "db https://a.test/mcp?swordfish",
  "db https://a.test/mcp#swordfish",
  "db https://a.test/swordfish42/mcp",
  "db https://a.test/token/swordfish",
  'db --config {"x":"swordfish"}',
  "npx -y db -p swordfish",
  "npx -p db db -p swordfish",
  "npx --never-heard-of db swordfish",
  "java -Ddb.pw=swordfish -jar db.jar",
  "env DB=swordfish db",
  "docker run -i --rm -e DB=swordfish db",
  "docker run --env=DB=swordfish db",
  "docker run -p 80:80 db -p swordfish",
  ["db", "--header", "Authorization: Bearer swordfish"],
  ["db", "-H", "X-Team: swordfish"],
  ["sh", "-c", "cd /srv && db -p swordfish"],
  ["sh", "-c", "DB=swordfish db"],
  ["cmd", "/c", "npx db -p swordfish"],
])("the secret in %j goes to the env file, and comes back unchanged", async (line) => {
  const { shown, filled } = await importOne(entryOf(line));
  expect(shown).not.toMatch(/swordfish|4711/i);
  expect(filled).toEqual(entryOf(line));
});

test.each<string | string[]>([
  "db -p 8080",
  "db -p8080 --port=8080 --host 127.0.0.1 --transport stdio --read-only",
  "npx -y -p some-package@1.2.3 its-bin serve",
  "npx -y @modelcontextprotocol/server-filesystem /Users/me/Desktop ~/notes C:\\Data .",
  "npx mcp-remote https://mcp.example.com/v1/sse",
  "uvx --from mcp-server-git==1.0 mcp-server-git --repository /srv/app",
  "uv --directory /srv/app run server.py",
  "python3 -m my_server --log-level debug --key-file ./key.pem",
  "node dist/index.js --toolsets repos,issues",
  "cmd /c npx -y files",
  "docker run -i --rm -p 8080:80 -e GITHUB_TOKEN -e PORT=80 -v /a:/b:ro ghcr.io/github/server:v1",
  ["bash", "-lc", "cd /srv && npx -y files --token-file $KEY_FILE"],
])("%j stays readable", async (line) => {
  expect((await importOne(entryOf(line))).written).toEqual(entryOf(line));
});

test("what names a secret stays beside it", async () => {
  const { written } = await importOne(entryOf("docker run -e DB=x db -uroot -px --token=x"));
  expect(written.args.join(" ")).toBe(
    "run -e DB=${TOOLPOOL_A_DB} db -u${TOOLPOOL_A_U} -p${TOOLPOOL_A_PASSWORD} --token=${TOOLPOOL_A_TOKEN}",
  );
});

test.each<object>([
  { command: "db -p swordfish" },
  { command: "/absent/db -p swordfish" },
  { command: "cd /srv && db -p swordfish" },
  { command: "db", env: { DB: "/swordfish+K7MDENG=" } },
  { command: "db", env: { DB: "${DB_PASSWORD:-swordfish}" } },
  { command: "db", args: ["-p", "${DB:-swordfish}"] },
  { command: "db", args: ["-p", "${DB:-swordfish}"], env: { DB: "1" } },
  { command: "db", args: ["postgres://${USER}:swordfish@db"] },
  { url: "https://a.test/swordfish42/mcp" },
  { url: "https://a.test/mcp;k=swordfish" },
  { url: "https://a.test/mcp", headers: { Authorization: "Bearer ${KEY:-swordfish}" } },
])("the secret in %j goes to the env file", async (entry) => {
  const { shown, values } = await importOne(entry);
  expect(shown).not.toMatch(/swordfish/i);
  expect(Object.values(values).join()).toContain("swordfish");
});

test("a default that is plain stays with its variable", async () => {
  const entry = { url: "${BASE:-https://a.test}/mcp", headers: { "X-Page": "${PAGE:-20}" } };
  expect((await importOne(entry)).written).toEqual(entry);
});

const described = async (description: string) => {
  const servers = {
    a: { command: "a", description },
    b: { command: "b", env: { KEY: "correct horse" } },
  };
  return (await imported("mcp.json", { mcpServers: servers })).services.a.description;
};

test.each([
  ["The CRM. API key: hunter", "The CRM. API key: [removed]"],
  ['Note: the password is "open sesame", as before', "Note: the password is [removed], as before"],
  ["Send Authorization: Bearer abc", "Send Authorization: Bearer [removed]"],
  ["Start with --token abc or DB_PASS=x", "Start with --token [removed] or DB_PASS=[removed]"],
  ["Uses ghp_AAAAbbbb1111CCCCdddd (prod)", "Uses [removed] (prod)"],
  ["Prod, sk-live-4f9a-77c2-b1", "Prod, [removed]"],
  ["The key ab12cd34 is ours", "The key [removed] is ours"],
  ["At postgres://me:x@db/app", "At [removed]"],
  ["Log in with correct horse", "Log in with [removed]"],
  ["Reads ${CRM_TOKEN}", "Reads $${CRM_TOKEN}"],
])("the description %j keeps no secret", async (description, kept) => {
  expect(await described(description)).toBe(kept);
});

test.each([
  "Issues and pull requests, at https://github.com/acme.",
  "A key-value store on S3, with OAuth2 sign-in. Keywords: cache, author: Ada",
  "Password manager. Its token is read from the keychain.",
])("the description %j stays", async (description) => {
  expect(await described(description)).toBe(description);
});
