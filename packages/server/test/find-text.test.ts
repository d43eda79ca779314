import { expect, test } from "vitest";
import { findText } from "../src/surface/results/find-text.ts";

test("a text search stops counting at 100,000, and says where to search on from", () => {
  const found = findText("a\n".repeat(150_000), "a", 0, 4000);
  expect(found).toMatchObject({ count: 100_000, nextOffset: 40 });
});
