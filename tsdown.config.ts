import { globSync, readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { defineConfig } from "tsdown";
import { inlineThreads } from "./scripts/inline-threads.ts";
import { licencesOf } from "./scripts/licences.ts";

// Builds the published package in the current folder.
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

/** Files that are loaded by their path, so that `exports` does not name them. */
const LOADED_BY_PATH: Record<string, string[]> = {
  "@toolpool/cli": ["main", "lean-heap"],
  "@toolpool/eve": [
    "extension",
    "tools/pool",
    "instructions/pool",
    "instructions/suggestions",
    "channels/sign-in",
  ].map((name) => `extension/${name}`),
};

/** Each installs as many times the code that is used of it, so the build takes that code in. */
const INLINED = [
  "@babel/parser",
  "@jmespath-community/jmespath",
  "gpt-tokenizer",
  "js-yaml",
  "lru-cache",
  "prom-client",
  "tough-cookie",
].filter((name) => !manifest.dependencies?.[name]);

/** Private code, those libraries, and all that they import in turn. */
const isTakenIn = (id: string, importer = ""): boolean =>
  /^(?:@internal\/|#)/.test(id) ||
  INLINED.some((name) => `${id}/`.startsWith(`${name}/`)) ||
  (/[/\\]node_modules[/\\]\.pnpm[/\\]/.test(importer) && !isBuiltin(id));

const exported = Object.values<{ default: string }>(manifest.exports).map((files) =>
  files.default.replace(/^\.\/dist\/|\.js$/g, ""),
);
const sourceOf = (name: string): string => `src/${name}.ts`;
const entries = [...exported, ...(LOADED_BY_PATH[manifest.name] ?? [])];

/** turbo restores a cached build over an older one, whose chunks stay. This keeps them unpacked. */
function listWhatToPack(): void {
  const built = globSync("**", { cwd: "dist" }).map((path) => `!/${path.replaceAll("\\", "/")}`);
  writeFileSync("dist/.npmignore", ["*", ...built.sort(), ""].join("\n"));
}

export default defineConfig({
  cwd: process.cwd(),
  entry: Object.fromEntries(entries.map((name) => [name, sourceOf(name)])),
  fixedExtension: false,
  // Without `vfs`, TypeScript declares no file from outside the package.
  dts: exported.length > 0 && { entry: exported.map(sourceOf), tsgo: { vfs: true } },
  deps: {
    neverBundle: true,
    alwaysBundle: isTakenIn,
    // What a private package imports must be declared by each package that takes it in.
    onlyImport: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }),
  },
  outputOptions: {
    // Editors read the comments in the declarations, which keep theirs.
    comments: { jsdoc: false },
    // eve gives each mount its own copy of an extension's code, if shared code is in this folder.
    ...(manifest.eve && { chunkFileNames: "_chunks/[name]-[hash].js" }),
  },
  ...(manifest.eve && { copy: { from: "src/extension/_manifest.json", to: "dist/extension" } }),
  plugins: [
    inlineThreads(),
    { name: "licences", banner: ({ moduleIds }) => licencesOf(moduleIds) },
  ],
  hooks: { "build:done": listWhatToPack },
  logLevel: "warn",
});
