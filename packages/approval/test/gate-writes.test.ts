import { expect, test } from "vitest";
import { gateWrites } from "../src/index.ts";

test("a declared read runs without a prompt", () => {
  expect(gateWrites({ toolAnnotations: { readOnlyHint: true } })).toBe("not-applicable");
});

test.each<any>([
  undefined,
  {},
  { readOnlyHint: false },
  { readOnlyHint: "true" },
  { destructiveHint: false },
])("asks for a tool annotated %j", (toolAnnotations) => {
  expect(gateWrites({ toolAnnotations })).toBe("user-approval");
});
