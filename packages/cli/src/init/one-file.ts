import { appendFileSync, existsSync } from "node:fs";
import { parseEnv } from "node:util";
import { CommandError, codeOf } from "../command-error.ts";
import { readText } from "../read-text.ts";
import type { Imported } from "./import-services.ts";
import type { Variables } from "./variables.ts";

export const MOUNT_FILE = "agent/extensions/pool.ts";
/** eve reads it under `eve dev`. */
export const APP_ENV_FILE = ".env.local";

interface Mounted extends Pick<Imported, "services" | "tools"> {
  readonly pool: string;
  readonly encryptionKey: string;
}

/**
 * The file that puts a whole pool inside an eve app.
 *
 * @example mountText({ pool: "assistant", services, encryptionKey: "${KEY}" })
 */
export function mountText({ pool, services, tools, encryptionKey }: Mounted): string {
  const options = { pool, mcpServers: services, tools, encryptionKey, gateWrites: true };
  const text = JSON.stringify(options, null, 2).replace(/^( +)"([a-z]\w*)":/gim, "$1$2:");
  return `import toolpool from "@toolpool/eve";\n\nexport default toolpool(${text});\n`;
}

/**
 * The variables that the app's env file lacks. It throws if the file gives one another value.
 *
 * @example newVariables(imported.variables).toEnvFile()
 */
export function newVariables(variables: Variables): Variables {
  const present = existsSync(APP_ENV_FILE) ? parseEnv(readText(APP_ENV_FILE)) : {};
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
 * Adds to the end of the app's env file, whose own lines stay as they are.
 *
 * @example addToAppEnv(newVariables(variables))
 */
export function addToAppEnv(variables: Variables): void {
  try {
    const gap = existsSync(APP_ENV_FILE) ? "\n" : "";
    const text = variables.toEnvFile(`Read by ${MOUNT_FILE}`);
    appendFileSync(APP_ENV_FILE, gap + text, { mode: 0o600 });
  } catch (error) {
    throw new CommandError(`Cannot write ${APP_ENV_FILE} (${codeOf(error)}). Check the file.`);
  }
}
