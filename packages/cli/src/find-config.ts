import { existsSync } from "node:fs";
import { CommandError } from "./command-error.ts";

/** The names that a config is looked for under. `init` writes the first. */
export const CONFIG_FILES = ["toolpool.json", "toolpool.jsonc", "toolpool.config.ts"] as const;

/** The one config in this folder. `otherwise` says what to do if there is none. */
export function findConfig(otherwise = "Give --config"): string {
  const [found, other] = CONFIG_FILES.filter((file) => existsSync(file));
  if (found && !other) return found;
  throw new CommandError(
    found
      ? `Both ${found} and ${other} are here. Choose one with --config.`
      : `This folder has no config. ${otherwise}. "toolpool init" writes a config.`,
  );
}
