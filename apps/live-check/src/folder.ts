import { existsSync, mkdirSync, readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { ROOT } from "@fixtures/harness";

/** A mistake in the command, whose message names the fix. */
export class UsageError extends Error {}

/** Creates the folder, which must be new or empty and lie outside the checkout. */
export function createFolder(path: string): string {
  // pnpm runs a script at the root, and says where it was called.
  const folder = resolve(process.env.INIT_CWD ?? ".", path);
  let existing = folder;
  while (!existsSync(existing)) existing = dirname(existing);

  if (`${realpathSync(existing)}${sep}`.startsWith(`${realpathSync(ROOT)}${sep}`)) {
    throw new UsageError(
      `${folder} is inside the checkout, whose files a deploy could pick up. Name a folder outside it.`,
    );
  }
  if (!statSync(existing).isDirectory()) {
    throw new UsageError(`${existing} is a file. Name a new folder.`);
  }
  if (existing === folder && readdirSync(folder).length > 0) {
    throw new UsageError(`${folder} is not empty. Name a new folder, or delete this one.`);
  }
  mkdirSync(folder, { recursive: true });
  return folder;
}
