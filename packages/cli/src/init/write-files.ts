import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { CommandError, codeOf } from "../command-error.ts";
import { ENV_FILE } from "../env-file.ts";

/** A link to nowhere counts, too. */
export function exists(path: string): boolean {
  try {
    lstatSync(path);
    return true;
  } catch {
    // Whatever else is in the way, the write will name it.
    return false;
  }
}

/** All or none: a config whose token was never shown would admit nobody. */
export function writeAll(files: readonly [string, string][]): string[] {
  const written: string[] = [];
  for (const [path, text] of files) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { flag: "wx", mode: path === ENV_FILE ? 0o600 : 0o666 });
      written.push(path);
    } catch (error) {
      for (const done of written) rmSync(done);
      throw new CommandError(
        `Cannot write ${path} (${codeOf(error)}), so nothing was written. Check its folder.`,
      );
    }
  }
  return written;
}
