import {
  appendFileSync,
  chmodSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { CommandError, codeOf } from "../command-error.ts";

export interface Change {
  readonly path: string;
  readonly text: string;
  /** Whether the file may exist. Its own lines stay as they are. */
  readonly appends?: boolean;
  /** Whether the file exists, and the text takes its place. */
  readonly replaces?: boolean;
  /** Whether only its owner may read it. */
  readonly isSecret?: boolean;
}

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
export function writeAll(changes: readonly Change[]): void {
  const undoings: (() => void)[] = [];
  for (const { path, text, appends, replaces, isSecret } of changes) {
    try {
      if (appends && exists(path)) {
        const { size } = statSync(path);
        if (isSecret) chmodSync(path, 0o600);
        appendFileSync(path, text);
        undoings.push(() => truncateSync(path, size));
      } else if (replaces) {
        const before = readFileSync(path);
        writeFileSync(path, text);
        undoings.push(() => writeFileSync(path, before));
      } else {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text, { flag: "wx", mode: isSecret ? 0o600 : 0o666 });
        undoings.push(() => rmSync(path));
      }
    } catch (error) {
      for (const undo of undoings.toReversed()) undo();
      throw new CommandError(
        `Cannot write ${path} (${codeOf(error)}), so nothing was written. Check it and its folder.`,
      );
    }
  }
}
