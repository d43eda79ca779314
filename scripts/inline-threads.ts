import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Rolldown } from "tsdown";
import { licencesOf } from "./licences.ts";

// An app's bundler takes in a package's code and leaves its other files behind. So the code of a
// worker thread, with its libraries and its WebAssembly, is published as text inside the package's.

/**
 * Replaces each `thread-code.ts` with the bundled code of the file that it names.
 *
 * @example defineConfig({ plugins: [inlineThreads()] })
 */
export function inlineThreads(): Rolldown.Plugin {
  return {
    name: "inline-threads",
    load: {
      filter: { id: /[/\\]thread-code\.ts$/ },
      async handler(id) {
        const [, entry = ""] = /new URL\("(.+?)"/.exec(readFileSync(id, "utf8")) ?? [];
        const code = await bundle(join(dirname(id), entry));
        return `export const THREAD_CODE = ${JSON.stringify(code)};`;
      },
    },
  };
}

type Asset = string | { toString(encoding: "base64"): string };

/** Replaces a thread's `assets.ts`, which reads files, with the text and bytes that it exports. */
const inlineAssets: Rolldown.Plugin = {
  name: "inline-assets",
  load: {
    filter: { id: /[/\\]worker[/\\]assets\.ts$/ },
    async handler(id) {
      const assets: Record<string, Asset> = await import(pathToFileURL(id).href);
      const literal = (asset: Asset) =>
        typeof asset === "string"
          ? JSON.stringify(asset)
          : `Buffer.from("${asset.toString("base64")}", "base64")`;
      return Object.entries(assets)
        .map(([name, asset]) => `export const ${name} = ${literal(asset)};`)
        .join("\n");
    },
  },
};

async function bundle(input: string): Promise<string> {
  const { output } = await Rolldown.build({
    input,
    platform: "node",
    plugins: [inlineAssets],
    write: false,
    output: { codeSplitting: false },
  });
  const [{ code, moduleIds }] = output;
  return `${licencesOf(moduleIds)}\n${code}`;
}
