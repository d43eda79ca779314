import { cp, mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { exec, installedVersion, packPackages, readManifest } from "@fixtures/harness";

const HERE = join(import.meta.dirname, "..");
const NPM_FLAGS = [
  "--prefer-offline",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--no-update-notifier",
  // Vercel must be able to install from the lockfile, whichever mirror this machine uses.
  "--omit-lockfile-registry-resolved",
];

/** Makes `folder` an installed app, and gives each packed package's path within it. */
export async function assemble(folder: string): Promise<Record<string, string>> {
  await cp(join(HERE, "app"), folder, { recursive: true });
  await cp(join(HERE, "README.md"), join(folder, "README.md"));
  await mkdir(join(folder, "vendor"));

  const names = Object.keys(readManifest(HERE).dependencies ?? {})
    .filter((name) => name.startsWith("@toolpool/"))
    .map((name) => basename(name));
  const packed = Object.entries(await packPackages(names, join(folder, "vendor")));
  const tarballs = packed.map(([name, file]) => [name, `vendor/${basename(file)}`] as const);
  const manifest = {
    name: "toolpool-live-check",
    private: true,
    type: "module",
    engines: { node: "24.x" },
    scripts: { build: "eve build" },
    dependencies: {
      ...Object.fromEntries(tarballs.map(([name, file]) => [name, `file:${file}`])),
      ai: installedVersion("ai", HERE),
      eve: installedVersion("eve", HERE),
    },
  };
  await writeFile(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  await exec(folder, "npm", "install", ...NPM_FLAGS);
  return Object.fromEntries(tarballs);
}
