import { expect, test, vi } from "vitest";
import { startProgress } from "../src/progress.ts";

/** What is on the screen during the second of two steps, and afterwards. */
function screensOf(isTTY: boolean, columns = 80) {
  let screen = "";
  const progress = startProgress({
    isTTY,
    columns,
    write: (text: string) => (screen += text),
    cursorTo() {},
    clearLine: () => (screen = screen.replace(/.*$/, "")),
  });
  progress.expect(2);
  progress.step("Building");
  progress.step("Measuring");
  const during = screen;
  progress[Symbol.dispose]();
  return [during, screen];
}

test("a terminal gets one line that fits, and that is gone at the end", () => {
  vi.stubEnv("CI", undefined).stubEnv("TERM", "xterm");
  expect(screensOf(true)).toEqual([
    expect.stringMatching(/^█{10}░{10} \d+s \[2\/2\] Measuring$/),
    "",
  ]);
  expect(screensOf(true, 30)[0]).toHaveLength(29);
});

test.for([
  ["a pipe", false, undefined],
  ["CI, even on a terminal,", true, "true"],
] as const)("%s gets plain lines", ([, isTTY, ci]) => {
  vi.stubEnv("CI", ci).stubEnv("TERM", "xterm");
  expect(screensOf(isTTY)[1]).toBe("[1/2] Building\n[2/2] Measuring\n");
});
