import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CommandError } from "../../packages/cli/src/command-error.ts";
import { CONFIG_FILES } from "../../packages/cli/src/find-config.ts";
import { appDependencies, ourImports } from "../../packages/cli/src/init/app.ts";
import { ROOT } from "./run.ts";

interface Manifest {
  readonly name: string;
  readonly peerDependencies?: Record<string, string>;
  readonly peerDependenciesMeta?: Record<string, { readonly optional?: boolean }>;
}

const SCOPE = "@toolpool/";
const REDIS_STORE = /^(?!\s*(?:\/\/|\*)).*\bstore["']?\s*:\s*\{[^{}]*\bredis\b/m;

const manifests = new Map(
  globSync("packages/*/package.json", { cwd: ROOT }).map((file) => {
    const manifest: Manifest = JSON.parse(readFileSync(join(ROOT, file), "utf8"));
    return [manifest.name, manifest];
  }),
);

/** What the app in this folder has, imports or configures, and what the user asked for beside that. */
export function choosePackages(hasPool: boolean, asked: readonly string[]): string[] {
  const extras = asked.map((name) => (name.startsWith(SCOPE) ? name : SCOPE + name));
  const unknown = extras.find((name) => !manifests.has(name));
  if (unknown) {
    const known = [...manifests.keys()].map((name) => name.slice(SCOPE.length)).sort();
    throw new CommandError(`There is no package ${unknown}. --with takes: ${known.join(", ")}.`);
  }
  const wanted = [
    ...(hasPool ? [] : ["@toolpool/eve", "@toolpool/cli"]),
    ...appDependencies(),
    ...[...ourImports().values()].flat(),
    ...extras,
  ].flatMap(withPeers);
  if (wanted.includes("@toolpool/server") && hasRedisStore()) wanted.push("@toolpool/store-redis");
  return [...new Set(wanted)].sort();
}

/** One of our packages and the siblings that it cannot do without. Any other name gives none. */
export function withPeers(name: string): string[] {
  const manifest = manifests.get(name);
  if (!manifest) return [];
  const required = Object.keys(manifest.peerDependencies ?? {}).filter(
    (peer) => !manifest.peerDependenciesMeta?.[peer]?.optional,
  );
  return [...new Set([name, ...required.flatMap(withPeers)])];
}

/** The versions of eve that each of these packages works with. */
export function eveRanges(names: readonly string[]): string[] {
  return names.flatMap((name) => manifests.get(name)?.peerDependencies?.eve ?? []);
}

function hasRedisStore(): boolean {
  const files = [...globSync([...CONFIG_FILES]), ...ourImports().keys()];
  return files.some((file) => REDIS_STORE.test(readFileSync(file, "utf8")));
}
