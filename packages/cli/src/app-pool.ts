import { type ResolveHookSync, registerHooks } from "node:module";
import { resolve } from "node:path";
import type { Lock, PoolServerConfig } from "@toolpool/server";
import { CommandError } from "./command-error.ts";
import { applyEnvFiles } from "./env-file.ts";
import { mountFiles } from "./init/app.ts";
import { APP_ENV_FILES } from "./init/places.ts";
import { importConfig } from "./load-config.ts";
import { readText } from "./read-text.ts";

/** What `@toolpool/eve/plan` makes of a mount's options. */
export interface AppPool {
  readonly config: PoolServerConfig;
  readonly lock: Lock | undefined;
  readonly stateDir: string;
}

const PLAIN_NODE =
  "This command runs the file on plain Node, outside eve. Install what it imports, use relative paths in place of tsconfig aliases, and leave out TypeScript that Node cannot strip, such as enums. Or give --config a server's config.";

/** Whether a file holds a pool inside the eve app in this folder, and not a server's config. */
export function isAppPool(file: string): boolean {
  return mountFiles().some((mount) => resolve(mount) === resolve(file));
}

/** Runs a mount file with the variables that `eve dev` gives it. It starts nothing. */
export async function loadAppPool(file: string): Promise<AppPool> {
  applyEnvFiles(APP_ENV_FILES);
  // They stay, since a function may import more when it is called.
  registerHooks({ resolve: resolveAsEve });
  const pool = await importConfig(file, readText(file)).catch((error: unknown) => {
    if (!(error instanceof CommandError) || error.message.includes("PoolConfigError")) throw error;
    throw new CommandError(`${error.message}\n${PLAIN_NODE}`);
  });
  if (Object(pool).config) return pool as AppPool;
  throw new CommandError(
    `The pool of ${file} is on a separate server. Give that server's --config, or its --url and --pool.`,
  );
}

/** eve bundles an app, so there an import needs neither its file's whole name nor a JSON attribute. */
const resolveAsEve: ResolveHookSync = (specifier, context, next) => {
  if (specifier === "@toolpool/eve") return next("@toolpool/eve/plan", context);
  if (!/^[.#]/.test(specifier) || context.parentURL?.includes("/node_modules/")) {
    return next(specifier, context);
  }
  const stem = specifier.replace(/\.js$/, "");
  const endings = [".ts", ".js", "/index.ts", "/index.js"];
  let failure: unknown;
  for (const name of [specifier, ...endings.map((ending) => stem + ending)]) {
    try {
      const found = next(name, context);
      return name.endsWith(".json") ? { ...found, importAttributes: { type: "json" } } : found;
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
};
