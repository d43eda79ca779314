import { expect, test } from "vitest";
import { recordedFiles } from "../src/report/recorded-files.ts";
import { cellOf, longRunOf, matrixOf, reportOf } from "./helpers.ts";

const PAGE = "Before\n<!-- probe figures -->\nOld\n<!-- end of probe figures -->\nAfter\n";
const matrixAt = (...sizes: number[]) => matrixOf(...sizes.map((n) => cellOf("meta", "fixed", n)));
const matrix = matrixAt(40, 250, 1000);
const longTask = [longRunOf("direct", 800), longRunOf("tools", 400)];
const failing = (name) => [{ name, subject: "cell", passed: false, problems: [] }];

test("recording replaces the figures alone, and keeps the baseline to the sizes that CI runs", () => {
  const report = reportOf({ matrix, longTask, checks: failing("baseline") });
  const files = recordedFiles(report, PAGE);
  const page = files["docs/measurements.md"];
  expect(page).toMatch(/^Before\n.*\| 0\.50 \|.*\| 6,000 \|.*\nAfter\n$/s);
  expect(page).not.toContain("Old");
  expect(recordedFiles(report, page)).toEqual(files);
  expect(JSON.parse(files["apps/probe/baseline.json"]).matrix.cells).toMatchObject([
    { id: "meta-fixed-40" },
    { id: "meta-fixed-1000" },
  ]);
});

test.for([
  ["failed its paging check", { matrix, longTask, checks: failing("paging") }, PAGE],
  ["Run the whole matrix", { matrix: matrixAt(40) }, PAGE],
  ["lacks the long task", { matrix }, PAGE],
  ["markers", { matrix, longTask }, "Before"],
] as const)("recording is refused: %s", ([message, findings, page]) => {
  expect(() => recordedFiles(reportOf(findings), page)).toThrow(message);
});
