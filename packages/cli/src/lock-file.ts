import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Lock } from "@toolpool/server";
import { isAppPool } from "./app-pool.ts";
import { CommandError } from "./command-error.ts";
import { nextCommand } from "./next-command.ts";
import { parseJsonc } from "./parse-jsonc.ts";
import { readText } from "./read-text.ts";

export function lockFileOf({
  config,
  lock,
}: {
  config: string;
  lock?: string | undefined;
}): string {
  return lock ?? join(isAppPool(config) ? "." : dirname(config), "toolpool.lock.json");
}

/** The file's value, which the server checks. */
export function readLock(file: string, isRequired: boolean): Lock | undefined {
  if (existsSync(file)) return parseJsonc(readText(file), file) as Lock;
  if (!isRequired) return undefined;
  throw new CommandError(
    `There is no lock file at ${file}. To write one, run ${nextCommand("lock")}.`,
  );
}
