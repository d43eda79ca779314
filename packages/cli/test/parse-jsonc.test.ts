import { expect, test } from "vitest";
import { parseJsonc } from "../src/parse-jsonc.ts";

test("a long id without quotes keeps its digits where it is meant as text", () => {
  const id = "1234567890123456789";
  const text = `{ "args": ["--guild", ${id}, 80], "env": { "ID": ${id} }, "maximum": 1e30 }`;
  expect(parseJsonc(text, "mcp.json")).toEqual({
    args: ["--guild", id, 80],
    env: { ID: id },
    maximum: 1e30,
  });
});
