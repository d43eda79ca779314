import { randomUUID } from "node:crypto";
import { realpathSync } from "node:fs";
import { type ModuleHooks, registerHooks } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { CommandError } from "./command-error.ts";
import { applyEnvFiles, envFileOf } from "./env-file.ts";
import { parseJsonc } from "./parse-jsonc.ts";
import { readText } from "./read-text.ts";

const MODULE = /\.m?[jt]s$/i;

/**
 * A config file's value, not yet checked: a module's default export, or JSON with comments. Each
 * call reads the file again, with the env file beside it and the modules that it imports by path.
 */
export async function loadConfig(file: string): Promise<unknown> {
  const text = readText(file);
  applyEnvFiles([envFileOf(file)]);
  return MODULE.test(file) ? importConfig(file, text) : parseJsonc(text, file);
}

export async function importConfig(file: string, text: string): Promise<unknown> {
  // Node keeps a module for ever under its URL.
  const query = `?load=${randomUUID()}`;
  const url = pathToFileURL(realpathSync(file)).href + query;
  const hooks = loadAfresh(url, query);
  const module = await import(url)
    .catch((error: unknown) => {
      if (error instanceof CommandError) throw error;
      // The first line only: a syntax error goes on to quote source, which may hold a secret.
      const [reason] = String(error).split("\n");
      const hasCurlyQuotes = error instanceof SyntaxError && /[:=([,]\s*[“‘]|from [“‘]/.test(text);
      const fix = hasCurlyQuotes ? ' It has curly quotes: use straight double quotes (").' : "";
      throw new CommandError(`Cannot load ${file}: ${reason}${fix}`);
    })
    .finally(() => hooks.deregister());
  if (module.default !== undefined) return module.default;
  throw new CommandError(`${file} has no default export. Add: export default defineConfig({ … })`);
}

function loadAfresh(configUrl: string, query: string): ModuleHooks {
  return registerHooks({
    resolve(specifier, context, next) {
      const resolved = next(specifier, context);
      const isOwn = context.parentURL?.endsWith(query) && specifier.startsWith(".");
      return isOwn ? { ...resolved, url: resolved.url + query } : resolved;
    },
    load(url, context, next) {
      if (url !== configUrl && !url.endsWith(`.ts${query}`)) return next(url, context);
      // An ES module even beside the `"type": "commonjs"` that `npm init` writes.
      const format = /ts\?/i.test(url) ? "module-typescript" : "module";
      return { format, source: readText(fileURLToPath(url)), shortCircuit: true };
    },
  });
}
