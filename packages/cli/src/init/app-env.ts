import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { CommandError } from "../command-error.ts";
import { readText } from "../read-text.ts";
import { APP_ENV_FILE } from "./places.ts";
import type { Variables } from "./variables.ts";
import type { Change } from "./write-files.ts";

/**
 * The variables that the app's env file lacks. It throws if the file gives one another value.
 *
 * @example newVariables(imported.variables).toEnvFile()
 */
export function newVariables(variables: Variables): Variables {
  const present = parseEnv(textOf(APP_ENV_FILE));
  return variables.filter(({ name, value }) => {
    if (present[name] === undefined) return true;
    // A key that is there may already have encrypted something.
    if (!value || value === present[name] || name === "TOOLPOOL_ENCRYPTION_KEY") return false;
    throw new CommandError(
      `${APP_ENV_FILE} gives ${name} another value, so nothing was written. Remove that line.`,
    );
  });
}

/**
 * The lines for the end of an env file, the app's by default. It throws if they would not be read back from there.
 *
 * @example appEnvChange(newVariables(variables), "agent/extensions/pool.ts")
 */
export function appEnvChange(variables: Variables, reader: string, file = APP_ENV_FILE): Change {
  const own = textOf(file);
  const lines = variables.toEnvFile(`Read by ${reader}`);
  const text = (own ? "\n" : "") + (own.includes("\r\n") ? lines.replaceAll("\n", "\r\n") : lines);
  const refusal = (cause: string, fix: string) =>
    new CommandError(`${file} ${cause}, so nothing was written. ${fix}`);
  if (own && readFileSync(file).includes(0)) throw refusal("is UTF-16", "Save it as UTF-8.");
  const together = parseEnv(own + text);
  if (Object.entries(parseEnv(lines)).some(([name, value]) => together[name] !== value)) {
    throw refusal("would not give the new values back", "Look for a quote that is never closed.");
  }
  return { path: file, text, appends: true, isSecret: true };
}

function textOf(file: string): string {
  return existsSync(file) ? readText(file) : "";
}
