import { existsSync } from "node:fs";
import { CommandError } from "./command-error.ts";
import { mountFiles } from "./init/app.ts";
import { TOOLPOOL } from "./next-command.ts";

/** The names that a config is looked for under. `init` writes the first. */
export const CONFIG_FILES = ["toolpool.json", "toolpool.jsonc", "toolpool.config.ts"] as const;

/**
 * The one config in this folder, or else the file of the app's own pool. `otherwise` says what to
 * do if there is neither.
 */
export function findConfig(otherwise = "Give --config"): string {
  const configs = CONFIG_FILES.filter((file) => existsSync(file));
  const [found, other] = configs.length > 0 ? configs : mountFiles();
  if (found && !other) return found;
  throw new CommandError(
    found
      ? `Both ${found} and ${other} are here. Choose one with --config.`
      : `This folder has no config. ${otherwise}. "${TOOLPOOL} init" writes a config.`,
  );
}
