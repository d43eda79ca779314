import { expect, test } from "vitest";
import { loadLexicon, sensesOf } from "./index.ts";

await loadLexicon();

test.each([
  ["buy", "purchase"],
  ["remember", "memory"],
  ["cars", "automobile"],
  ["companies", "company"],
  ["creating", "make"],
  ["zymurgy", "zymurgy"],
])("%s is related to %s", (word, other) => {
  expect(sensesOf(word).flatMap(({ related }) => related)).toContain(other);
});

test("a sense has its broader words and its definition, without the examples", () => {
  expect(sensesOf("automobile")[0]).toMatchObject({
    likelihood: 1,
    definition:
      "a motor vehicle with four wheels usually propelled by an internal combustion engine",
  });
  expect(sensesOf("oak").flatMap(({ broader }) => broader)).toContain("tree");
});

test.each(["", "0", "automobil", "zzzzzz"])("%j has no senses", (word) => {
  expect(sensesOf(word)).toEqual([]);
});
