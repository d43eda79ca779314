import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { renderMarkdown, type Section } from "@internal/probe";
import { CommandError, codeOf } from "../command-error.ts";
import { baselineOf, type Check, type Report } from "./formats.ts";

// A job summary holds 1 MiB. report.json has every row.
const MAX_ROWS = 200;
const MAX_CELL_LENGTH = 1000;

export const RESULT_WORDS = { failed: "FAILED", not_checked: "not checked", passed: "passed" };

export function subjectOf({ name, service }: Check): string {
  return service === undefined ? name : `service ${service}`;
}

/** So that a run which cannot start does not leave the last one's verdict to be published. */
export function removeReport(dir: string): void {
  changeFolder(dir, () => {
    for (const name of ["report.md", "report.json"]) rmSync(join(dir, name), { force: true });
  });
}

export function writeReport(report: Report, dir: string): void {
  const json = (value: object) => `${JSON.stringify(value, null, 2)}\n`;
  changeFolder(dir, () => {
    mkdirSync(dir, { recursive: true });
    writeFileSync(join(dir, "report.json"), json(report));
    writeFileSync(join(dir, "baseline.json"), json(baselineOf(report)));
    const markdown = renderMarkdown("Pool probe", [report.verdict], sectionsOf(report));
    writeFileSync(join(dir, "report.md"), markdown);
  });
}

function changeFolder(dir: string, change: () => void): void {
  try {
    change();
  } catch (error) {
    throw new CommandError(`Cannot write to ${dir} (${codeOf(error)}). Choose another --output.`);
  }
}

function sectionsOf({ checks, misses, pools, tokenizer }: Report): Section[] {
  const withResult = (title: string, wanted: Check["result"]) =>
    tableSection(
      { title, folded: wanted === "passed" },
      ["Pool", "Check", "Detail"],
      checks
        .filter(({ result }) => result === wanted)
        .map((check) => [check.pool, subjectOf(check), check.detail]),
    );
  return [
    ...withResult("Failed", "failed"),
    ...withResult("Not checked", "not_checked"),
    ...tableSection(
      { title: "Missed queries" },
      ["Pool", "Query", "Expected", "First hits"],
      misses.map(({ pool, query, expected, found }) => [
        pool,
        query,
        expected.join(", "),
        found.slice(0, 3).join(", ") || "none",
      ]),
    ),
    ...tableSection(
      {
        title: "Pools",
        text: `Tokens are an estimate by ${tokenizer}. No service's tool was called.`,
      },
      ["Pool", "Reads", "Writes", "Listing tokens", "Guidance tokens", "Tokens in a search hit"],
      pools.map(({ name, tools, tokens }) => [
        name,
        ...["read", "write"].map(
          (kind) => tools?.filter((tool) => tool.class === kind).length ?? "–",
        ),
        tokens.listing,
        tokens.guidance,
        tokens.hit ?? "–",
      ]),
    ),
    ...withResult("What passed", "passed"),
  ];
}

function tableSection(section: Section, head: string[], all: (string | number)[][]): Section[] {
  if (all.length === 0) return [];
  const rows = all.slice(0, MAX_ROWS).map((row) => row.map(shorten));
  const cut = all.length > MAX_ROWS && {
    text: `The first ${MAX_ROWS} of ${all.length}. All are in report.json.`,
  };
  return [{ ...section, ...cut, table: { head, rows } }];
}

function shorten(cell: string | number): string | number {
  if (typeof cell === "number" || cell.length <= MAX_CELL_LENGTH) return cell;
  return `${cell.slice(0, MAX_CELL_LENGTH).toWellFormed()}…`;
}
