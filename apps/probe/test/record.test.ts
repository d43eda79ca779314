import { expect, test } from "vitest";
import { recordedFiles } from "../src/report/recorded-files.ts";
import { cellOf, matrixOf, reportOf } from "./helpers.ts";

const PAGE = "Before\n<!-- probe figures -->\nOld\n<!-- end of probe figures -->\nAfter\n";
const matrixAt = (...sizes: number[]) => matrixOf(...sizes.map((n) => cellOf("meta", "fixed", n)));
const matrix = matrixAt(40, 250, 1000);
const failing = (name) => [{ name, subject: "cell", passed: false, problems: [] }];

test("recording replaces the figures alone, and keeps the baseline to the sizes that CI runs", () => {
  const report = reportOf({ matrix, checks: failing("baseline") });
  const files = recordedFiles(report, PAGE);
  const page = files["docs/measurements.md"];
  expect(page).toMatch(/^Before\n.*\| 6,000 \|.*\nAfter\n$/s);
  expect(page).not.toContain("Old");
  expect(recordedFiles(report, page)).toEqual(files);
  expect(JSON.parse(files["apps/probe/baseline.json"]).matrix.cells).toMatchObject([
    { id: "meta-fixed-40" },
    { id: "meta-fixed-1000" },
  ]);
});

test("counts can be recorded without the timings", () => {
  const page = `${PAGE}<!-- probe timings -->\nKept\n<!-- end of probe timings -->\n`;
  const record = (countsOnly: boolean) =>
    recordedFiles(reportOf({ matrix }), page, countsOnly)["docs/measurements.md"];
  expect(record(true)).toMatch(/\| 6,000 \|.*\nKept\n/s);
  expect(record(true)).not.toContain("Turn ms");
  expect(record(false)).toMatch(/probe timings.*Turn ms/s);
});

test.for([
  ["failed its paging check", { matrix, checks: failing("paging") }, PAGE],
  ["Run the whole matrix", { matrix: matrixAt(40) }, PAGE],
  ["markers", { matrix }, "Before"],
] as const)("recording is refused: %s", ([message, findings, page]) => {
  expect(() => recordedFiles(reportOf(findings), page)).toThrow(message);
});
