import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseEnv } from "node:util";
import { CommandError } from "./command-error.ts";
import { readText } from "./read-text.ts";

/** Beside a config, it holds the secrets that the config names. */
export const ENV_FILE = ".env.toolpool";

/** `init` keeps it in the env file, which an app does not read. `status` looks there. */
export const OPERATOR_TOKEN = "TOOLPOOL_OPERATOR_TOKEN";

const applied = new Map<string, string>();

export function envFileOf(configFile: string): string {
  return join(dirname(configFile), ENV_FILE);
}

/** A file that is absent has no variables. */
export function readEnvFile(file: string): NodeJS.Dict<string> {
  // parseEnv drops each CR, which would join the lines of a file that has no LF.
  const text = existsSync(file) ? readText(file).replace(/\r\n?/g, "\n") : "";
  const variables = parseEnv(text);
  if (Object.values(variables).some((value = "") => /^[“”‘’].*[“”‘’]$/s.test(value))) {
    throw new CommandError(`${file} has a value in curly quotes. Use straight quotes (' or ").`);
  }
  return variables;
}

/** Sets the files' variables in place of those of an earlier load. A later file wins, and the real environment over all. */
export function applyEnvFiles(files: readonly string[]): void {
  const entries = new Map(files.flatMap((file) => Object.entries(readEnvFile(file))));
  for (const name of applied.keys()) delete process.env[name];
  applied.clear();
  for (const [name, value] of entries) {
    if (!value || process.env[name]) continue;
    process.env[name] = value;
    applied.set(name, value);
  }
}

export function envFileValues(): string[] {
  return [...applied.values()];
}
