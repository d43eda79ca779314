import { spawnSync } from "node:child_process";
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { CommandError, codeOf } from "../command-error.ts";
import type { Change } from "./write-files.ts";

/** The root of the work tree that a folder is in. */
export function repositoryOf(folder: string): string | undefined {
  const here = resolve(folder);
  if (existsSync(join(here, ".git"))) return here;
  return dirname(here) === here ? undefined : repositoryOf(dirname(here));
}

/** Whether git has the file in its index, where no ignore rule holds. Undefined if git cannot say. */
export function isTracked(file: string): boolean | undefined {
  if (!repositoryOf(dirname(file))) return false;
  const args = ["--literal-pathspecs", "ls-files", "--", basename(file)];
  const { status, stdout } = spawnSync("git", args, { cwd: dirname(file) });
  return status === 0 ? stdout.length > 0 : undefined;
}

/**
 * What makes git ignore these paths. Each goes at the end of the `.gitignore` beside it, which no
 * other rule can overturn. A folder's path ends in a slash.
 *
 * @example ignoring([".env.local", ".eve/"]) // [{ path: ".gitignore", text: ".env.local\n.eve/\n", … }]
 */
export function ignoring(paths: readonly string[]): Change[] {
  const byFile = Map.groupBy(new Set(paths), (path) => join(dirname(path), ".gitignore"));
  return [...byFile].flatMap(([path, beside]) => {
    const rules = readRules(path);
    const lines = rules.split(/\r?\n/);
    const inForce = lines.slice(lines.findLastIndex((line) => line.startsWith("!")) + 1);
    const present = inForce.map((line) => line.replace(/^\//, ""));
    const missing = beside
      .map(patternOf)
      .filter((pattern) => !present.some((rule) => covers(rule, pattern)));
    if (missing.length === 0) return [];
    const added = [...(lines.at(-1) ? [""] : []), ...missing, ""];
    return [{ path, text: added.join(rules.includes("\r\n") ? "\r\n" : "\n"), appends: true }];
  });
}

/** It knows a name, and a start such as `.env*`. Any other rule only costs a needless line. */
function covers(rule: string, pattern: string): boolean {
  if (/^[\w.]+\*$/.test(rule)) return pattern.startsWith(rule.slice(0, -1));
  return rule === pattern || `${rule}/` === pattern;
}

function patternOf(path: string): string {
  return basename(path).replace(/[\\*?[]|^[#!]| $/g, "\\$&") + (path.endsWith("/") ? "/" : "");
}

function readRules(file: string): string {
  const refusal = (cause: string, fix: string) =>
    new CommandError(`${file} ${cause}, so it cannot keep secrets out of git. ${fix}`);
  const found = lstatSync(file, { throwIfNoEntry: false });
  if (!found) return "";
  if (!found.isFile()) throw refusal("is a link or a folder", "Make it an ordinary file.");
  let rules: string;
  try {
    rules = readFileSync(file, "utf8");
  } catch (error) {
    throw refusal(`cannot be read (${codeOf(error)})`, "Check the file.");
  }
  if (rules.includes("\0"))
    throw refusal("is UTF-16, which git does not read", "Save it as UTF-8.");
  return rules;
}
