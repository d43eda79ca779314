import { expect, test } from "vitest";
import { ProgramOutput } from "./program-output.ts";

const frames = "    at run (file:///a.js:1:1)\n".repeat(9);

test.each([
  [
    `node:internal/modules/cjs/loader:1\n  throw err;\n  ^\n\nError: Cannot find module 'x'\n${frames}  code: 'MODULE_NOT_FOUND',\n  requireStack: [\n    'a',\n    'b',\n    'c'\n  ]\n}\n\nNode.js v24.16.0`,
    "Error: Cannot find module 'x'",
  ],
  [
    `Traceback (most recent call last):\n  File "a.py", line 1\n    raise KeyError("K")\nKeyError: 'K'`,
    "KeyError: 'K'",
  ],
  ["panic: no config\n\ngoroutine 1:\nmain.a()\n\ta.go:1\nmain.b()\n\tb.go:2", "panic: no config"],
  [
    "npm error code E404\nnpm error 404 Not Found\nnpm error 404 a\nnpm error 404 b\nnpm error 404 c",
    "npm error code E404",
  ],
])("a crash is told by the line that names its error: %#", (printed, first) => {
  const output = new ProgramOutput();
  for (const line of printed.split("\n")) output.add(line.trim());
  expect(output.lines[0]).toBe(first);
  expect(output.lines.join()).not.toMatch(/Node\.js|at run/);
});

test("an earlier error does not hide the last words", () => {
  const output = new ProgramOutput();
  for (const line of ["error: no cache", "a", "b", "c", "d", "Set API_KEY"]) output.add(line);
  expect(output.lines.at(-1)).toBe("Set API_KEY");
});
