import { expect, test } from "vitest";
import { folder } from "./setup.ts";

const LOADER = new URL("../src/load-config.ts", import.meta.url).href;
const JSON_TEXT = '{\n  // Café\n  "name": "Zoë’s “notes”",\n}\n';
const TS_TEXT = `const config: object = ${JSON_TEXT};\nexport default config;\n`;
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, "utf16le");

/** In a process of its own, since the test runner has its own way to import. */
async function inNode(files: Parameters<typeof folder>[0], script: string) {
  const prelude = `import { writeFileSync as write } from "node:fs"; import { loadConfig } from "${LOADER}";`;
  const show = "const show = (f) => loadConfig(f).then(JSON.stringify, String).then(console.log);";
  const { output } = await (await folder(files)).node(["-e", `${prelude}${show}${script}`]);
  return output.trim().split("\n");
}

test.each<[string, (text: string) => string | Buffer]>([
  ["UTF-8", (text) => text],
  ["UTF-8 with a BOM and CRLF", (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`],
  ["CR alone", (text) => text.replaceAll("\n", "\r")],
  ["UTF-16 LE", (text) => utf16(text.replaceAll("\n", "\r\n"))],
  ["UTF-16 BE", (text) => utf16(text).swap16()],
])("a config saved as %s has the same value", async (_name, save) => {
  const files = {
    "a.json": save(JSON_TEXT),
    "a.ts": save(TS_TEXT),
    ".env.toolpool": save("A=é\nB=1\n"),
  };
  const script = 'await show("a.json"); await show("a.ts"); console.log(process.env.A)';
  const value = '{"name":"Zoë’s “notes”"}';
  expect(await inNode(files, script)).toEqual([value, value, "é"]);
});

test.each<[string, string | Buffer, RegExp]>([
  ["ansi.json", Buffer.from('{\n"a": "Café"}', "latin1"), /ansi\.json:2: .*legacy encoding.*UTF-8/],
  ["ansi.ts", Buffer.from('export default "Café"', "latin1"), /ansi\.ts:1: .*legacy encoding/],
  ["no-bom.json", Buffer.from("{}", "utf16le"), /Save it as UTF-8/],
  ["curly.json", '{ "a": “b” }', /curly\.json:1:8: .*curly quotes/],
  ["half-curly.json", '{ "a": "b” }', /curly quotes/],
  ["curly.ts", "export default { a: “b” };", /curly quotes/],
  ["empty.json", "\uFEFF\r\n", /empty\.json is empty/],
  ["fenced.json", "```json\n{}\n```", /fenced\.json:1:1: .*code fence/],
  ["rich.json", "{\\rtf1\\ansi \\{\\}}", /rich text/],
  ["path.json", '{ "a": "C:\\Users\\me" }', /each \\ in a path as \\\\/],
  ["pasted.json", '{\n\u00A0 "a": 1 }', /pasted\.json:2:1: .*no-break space/],
])("%s is refused with its cause", async (name, content, message) => {
  expect(await inNode({ [name]: content }, `await show("${name}")`)).toEqual([
    expect.stringMatching(message),
  ]);
});

test("a second load sees a change to the config, its own imports and its env file", async () => {
  const config = (n: number) =>
    `import part from "./part.ts"; export default [${n}, part, process.env.A, process.env.B];`;
  const files = {
    "package.json": { type: "commonjs" },
    "a.ts": config(1),
    "part.ts": "export default 1;",
    ".env.toolpool": "A=1\nB=1",
  };
  const script = `await show("a.ts");
    write("a.ts", "export default {"); await show("a.ts");
    write("a.ts", ${JSON.stringify(config(2))}); write("part.ts", "export default 2;");
    write(".env.toolpool", "A=2"); await show("a.ts");`;
  expect(await inNode(files, script)).toEqual([
    '[1,1,"1","1"]',
    expect.stringContaining("Cannot load a.ts"),
    '[2,2,"2",null]',
  ]);
});

test("the real environment wins over the env file", async () => {
  const files = { "a.ts": "export default process.env.A;", ".env.toolpool": "A=file" };
  expect(await inNode(files, 'process.env.A = "real"; await show("a.ts");')).toEqual(['"real"']);
});
