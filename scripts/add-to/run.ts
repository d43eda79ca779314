import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { join } from "node:path";
import { CommandError } from "../../packages/cli/src/command-error.ts";

export const ROOT = join(import.meta.dirname, "../..");

/** Gives a program's stdout. If it fails, the error has all that it printed. */
export function run(command: string, args: readonly string[], options: SpawnSyncOptions): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    stdio: ["ignore", "pipe", "pipe"],
    maxBuffer: 2 ** 26,
    ...options,
    encoding: "utf8",
  });
  if (status === 0) return stdout;
  const printed = [error?.message, stdout, stderr].join("\n").trim();
  throw new CommandError(printed || `${[command, ...args].join(" ")} failed.`);
}
