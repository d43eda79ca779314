import { existsSync, globSync, readFileSync } from "node:fs";
import { z } from "zod";
import { parseJsonc } from "../parse-jsonc.ts";
import { readText } from "../read-text.ts";

const dependencies = z.record(z.string(), z.unknown()).optional();
const manifest = z.object({ dependencies, devDependencies: dependencies }).catch({});
const OUR_IMPORT = /(?<=\bfrom\s*["'])@toolpool\/[\w-]+/g;

/** The packages that the app in this folder depends on. */
export function appDependencies(): string[] {
  return Object.keys(appRanges());
}

/** The same, each with the version that package.json asks for. */
export function appRanges(): Record<string, unknown> {
  if (!existsSync("package.json")) return {};
  const found = manifest.parse(parseJsonc(readText("package.json"), "package.json", () => false));
  return { ...found.dependencies, ...found.devDependencies };
}

export function isEveApp(): boolean {
  return appDependencies().includes("eve") && existsSync("agent");
}

export function agentFiles(): string[] {
  return globSync("agent/**/*.{ts,mts,js,mjs}", { exclude: ["**/node_modules"] })
    .filter((file) => existsSync(file))
    .map((file) => file.replaceAll("\\", "/"))
    .sort();
}

/** The agent's source files that import any of our packages, with the names that they import. */
export function ourImports(): Map<string, readonly string[]> {
  const imports = agentFiles().flatMap((file) => {
    const names = readFileSync(file, "utf8").match(OUR_IMPORT);
    return names ? [[file, names] as const] : [];
  });
  return new Map(imports);
}

/** The files that mount `@toolpool/eve`, whatever the user has named them. */
export function mountFiles(): string[] {
  return [...ourImports()]
    .filter(([file, names]) => file.includes("/extensions/") && names.includes("@toolpool/eve"))
    .map(([file]) => file);
}
