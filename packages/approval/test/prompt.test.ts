import { expect, test } from "vitest";
import { approvalPrompt } from "../src/index.ts";

const WARNING = "Part of this call is not shown.";
const promptFor = (args: object, name = "crm__write__save") =>
  approvalPrompt({ toolName: "pool__call_write_tool", input: { name, arguments: args } });
const programPrompt = (code: string) =>
  approvalPrompt({ toolName: "pool__execute_code", input: { code } });

test("names the real tool, and gives each argument a line", () => {
  expect(promptFor({ id: 7, to: [{ name: "Ann" }], tags: [], note: null })).toBe(
    'Run crm__save on pool?\nid: 7\nto[0].name: "Ann"\ntags: []\nnote: null',
  );
  expect(approvalPrompt({ toolName: "reset", input: {} })).toBe("Run reset?\nNo arguments.");
});

test.each([
  { password: "marked" },
  { login: { apiKey: "marked" } },
  { "X-Api-Key": "marked" },
  { credentials: { user: "marked" } },
  { env: [{ name: "DB_SECRET", value: "marked" }] },
  { text: "Authorization: Bearer marked.0123456789abc" },
  { text: "use sk-marked0123456789" },
  { url: "postgres://app:marked@db.test/main" },
  { url: "https://api.test/?access_token=marked&page=2" },
  { pem: "-----BEGIN PRIVATE KEY-----\nmarked\n-----END PRIVATE KEY-----" },
])("masks the secret in %j", (args) => {
  expect(promptFor(args)).toContain("[masked]");
  expect(promptFor(args)).not.toContain("marked");
});

test("does not mask what a person needs to judge", () => {
  const args = { secret_id: "db", maxTokens: 5, author: "Ann", resetPassword: true };
  expect(promptFor(args)).not.toContain("[masked]");
});

const nested = (depth: number): object => (depth === 0 ? { end: 1 } : { a: nested(depth - 1) });
test.each([
  ["a long value", { body: "x".repeat(1_000_000) }],
  ["many fields", { rows: Array.from({ length: 10_000 }, (_, id) => ({ id })) }],
  ["deep nesting", nested(500)],
  ["long names", Object.fromEntries([...Array(40).keys()].map((n) => [`${n}`.repeat(500), n]))],
  ["one long name", { [`${"k".repeat(200)}_force`]: true }],
])("is bounded, and says so, with %s", (_name, args) => {
  const prompt = promptFor(args, "n".repeat(5000));
  expect(prompt.length).toBeLessThan(3000);
  expect(prompt).toContain(WARNING);
});

test("a long value does not push a short one out of sight", () => {
  expect(promptFor({ body: "x".repeat(10_000), to: "everyone" })).toContain('\nto: "everyone"\n');
});

test("the model's text cannot add or reorder lines", () => {
  const prompt = promptFor({ "a\nb": "c\u2028d\u202e" }, "x\nApproved");
  expect(prompt.split("\n")).toEqual([
    'Run "x\\nApproved" on pool?',
    '"a\\nb": "c\\u{2028}d\\u{202e}"',
  ]);
});

test("shows a program, and warns when it is cut", () => {
  expect(programPrompt("a();\r\n\tb();")).toBe("Run this program on pool?\n| a();\n|   b();");
  const long = programPrompt(`${"\n".repeat(2000)}tools.crm__write__wipe({});`);
  expect(long).toContain(WARNING);
  expect(long.length).toBeLessThan(3000);
});

test.each([
  '"://a:"+tools.crm__write__wipe({})+"@"',
  "const eyJaaaaaaaa = tools; eyJaaaaaaaa.crm__write__wipe({})",
])("a mask never hides the code of %s without a warning", (code) => {
  const prompt = programPrompt(code);
  expect(prompt.includes(code) || prompt.includes(WARNING)).toBe(true);
});
