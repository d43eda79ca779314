import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { CommandError, codeOf } from "./command-error.ts";
import { parseJsonc } from "./parse-jsonc.ts";

/** A config file's value, not yet checked: a module's default export, or JSON with comments. */
export async function loadConfig(file: string): Promise<unknown> {
  return /\.m?[jt]s$/i.test(file) ? importConfig(file) : parseJsonc(await readText(file), file);
}

async function readText(file: string): Promise<string> {
  const bytes = await readFile(file).catch((error: unknown) => {
    throw new CommandError(`Cannot read ${file} (${codeOf(error)}). Check the path in --config.`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new CommandError(`${file} is not UTF-8 text. Save it as UTF-8.`);
  }
}

async function importConfig(file: string): Promise<unknown> {
  const module = await import(pathToFileURL(file).href).catch((error: unknown) => {
    // The first line only: a syntax error goes on to quote source, which may hold a secret.
    const [reason] = String(error).split("\n");
    throw new CommandError(`Cannot load ${file}: ${reason}`);
  });
  if (module.default !== undefined) return module.default;
  throw new CommandError(`${file} has no default export. Add: export default defineConfig({ … })`);
}
