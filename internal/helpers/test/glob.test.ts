import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expandChoices, globMatcher, globProblem } from "../src/index.ts";

test.each([
  ["crm__{delete_*,{drop,purge}_*}", ["crm__drop_all", "crm__delete_"], ["crm__drop", "crm__get"]],
  ["*", ["", "notes/../delete", "a\nb"], []],
  ["a?c", ["abc", "a😀c"], ["ac", "abbc"]],
  ["{ get , list all }_x", ["get_x", "list all_x"], [" get _x", "listall_x"]],
  ["{a,b} c", ["a c"], ["ac"]],
  ["get{,_all}", ["get", "get_all"], ["get,"]],
  ["a{}b{c}", ["abc"], ["a{}b{c}"]],
  ["a,b", ["a,b"], ["a", "b"]],
  ["a.b+[c](d|e)\\$", ["a.b+[c](d|e)\\$"], ["axb+[c](d|e)\\$", "a.bcd"]],
  ["Get", ["Get"], ["get", "Gets", "aGet"]],
])("%j", (pattern, matched, unmatched) => {
  expect([...matched, ...unmatched].filter(globMatcher([pattern]))).toEqual(matched);
});

test("a list matches what any of its patterns does, so an empty one matches nothing", () => {
  expect(["a", "b", "c", ""].filter(globMatcher(["a", "b"]))).toEqual(["a", "b"]);
  expect(["a", ""].filter(globMatcher([]))).toEqual([]);
});

test.each([
  ["crm__{a,b", "never closed"],
  ["{a,{b,c}", "never closed"],
  ["a,b}", "closes nothing"],
  ["}{", "closes nothing"],
])("%j cannot be understood", (pattern, why) => {
  expect(globProblem(pattern)).toContain(why);
  expect(() => globMatcher([pattern])).toThrow(why);
  expect(() => expandChoices(pattern)).toThrow(why);
});

test("a pattern and its expansions both agree with a regular expression", async () => {
  const { glob } = fc.letrec<{ glob: string; group: string }>((tie) => ({
    glob: fc
      .array(fc.oneof({ maxDepth: 2 }, fc.constantFrom("a", "b", "*", "?"), tie("group")), {
        maxLength: 3,
      })
      .map((parts) => parts.join("")),
    group: fc.array(tie("glob"), { maxLength: 2 }).map((choices) => `{${choices.join()}}`),
  }));
  const names = fc.string({ unit: fc.constantFrom("a", "b"), maxLength: 5 });
  const sources: Record<string, string> = { "{": "(?:", ",": "|", "}": ")", "*": ".*", "?": "." };
  const agrees = fc.property(glob, names, (pattern, name) => {
    const expected = new RegExp(`^${pattern.replace(/./g, (c) => sources[c] ?? c)}$`).test(name);
    expect(globMatcher([pattern])(name)).toBe(expected);
    expect(globMatcher(expandChoices(pattern))(name)).toBe(expected);
  });
  await fc.assert(agrees, { numRuns: 1000, seed: 1 });
});

test("patterns that would stall a backtracking matcher, or overflow a stack, are answered", () => {
  expect(globMatcher([`${"*a".repeat(40)}b`])("a".repeat(2000))).toBe(false);
  expect(globMatcher([`${"{a,a,*}".repeat(60)}b`])("a".repeat(200))).toBe(false);
  expect(globMatcher([`${"{".repeat(20_000)}a${"}".repeat(20_000)}`])("a")).toBe(true);
});

test("choices expand in order, up to a limit", () => {
  expect(expandChoices("{a,{b, c}*}_{x,y}").join()).toBe("a_x,a_y,b*_x,b*_y,c*_x,c*_y");
  expect(() => expandChoices("{a,b}".repeat(60))).toThrow("over 10000 combinations");
});
