import { existsSync, readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { ENV_FILE } from "../../env-file.ts";
import { readText } from "../../read-text.ts";
import { agentFiles } from "../app.ts";
import { APP_ENV_FILES } from "../places.ts";
import { Variables } from "../variables.ts";

const REFERENCE = /(?<!\$)\$\{(?:env:)?(\w+)(\}|:-)/g;
const READ_IN_CODE = /\bprocess\.env(?:\.|\[["'])(\w+)/g;

export function readAppEnv(): Record<string, string> {
  return Object.assign({}, ...appEnvFiles().map(({ values }) => values));
}

export function serverVariables(
  appEnv: Record<string, string>,
  config: string,
  isData: boolean,
): Variables {
  const variables = new Variables();
  const references = [...config.matchAll(REFERENCE)];
  for (const [name, value] of Object.entries(appEnv)) {
    if (!isData || references.some(([, read]) => read === name)) variables.set(name, value);
  }
  // In code, this may also be a template literal's own.
  for (const [, name = "", end] of isData ? references : [])
    if (end === "}") variables.expect(name);
  return variables;
}

/**
 * Names the variables that the config reads and the agent's code does not. They are left in place,
 * since a library may read one unseen, as a model's provider reads its key.
 */
export function notesOnLeftovers(config: string, mount: string, mountText: string): string[] {
  const reads = [...config.matchAll(REFERENCE), ...config.matchAll(READ_IN_CODE)];
  const sources = agentFiles().map((file) =>
    file === mount ? mountText : readFileSync(file, "utf8"),
  );
  const words = new Set(sources.join("\n").match(/\w+/g));
  return appEnvFiles().flatMap(({ file, values }) => {
    const names = Object.keys(values).filter(
      (name) => !words.has(name) && reads.some(([, read]) => read === name),
    );
    if (names.length === 0) return [];
    return `The server has its own copy of these in ${ENV_FILE}, and no code in agent/ names them now. Unless something else reads them, remove them from ${file}: ${names.join(", ")}`;
  });
}

function appEnvFiles() {
  return APP_ENV_FILES.filter(existsSync).map((file) => ({
    file,
    values: parseEnv(readText(file)),
  }));
}
