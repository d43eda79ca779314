import { hash } from "node:crypto";
import {
  existsSync,
  globSync,
  mkdirSync,
  mkdtempDisposableSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CommandError } from "../../packages/cli/src/command-error.ts";
import { installedFolder, type PackageManager } from "./package-manager.ts";
import { ROOT, run } from "./run.ts";

type Ranges = Record<string, string>;

const VENDORED = /^file:(?:\.\/)?(vendor\/toolpool-[\w.-]+\.tgz)$/;

/**
 * Packs these packages into vendor/ in this folder, and installs them in place of earlier ones. If
 * the install fails, package.json and vendor/ stay as they were.
 */
export function vendor(names: readonly string[], manager: PackageManager): void {
  const before = readFileSync("package.json", "utf8");
  const manifest: { dependencies?: Ranges; devDependencies?: Ranges } = JSON.parse(
    before.replace(/^\uFEFF/, ""),
  );
  const [added, replaced]: [string[], string[]] = [[], []];
  const tarballs = pack(names);
  if (mkdirSync("vendor", { recursive: true })) added.push("vendor");
  for (const { name, file, bytes } of tarballs) {
    if (!existsSync(file)) added.push(file);
    writeFileSync(file, bytes);
    const field = manifest.devDependencies?.[name] ? "devDependencies" : "dependencies";
    const [, earlier] = VENDORED.exec(manifest[field]?.[name] ?? "") ?? [];
    if (earlier && earlier !== file) replaced.push(earlier);
    const ranges = Object.entries({ ...manifest[field], [name]: `file:${file}` });
    manifest[field] = Object.fromEntries(ranges.sort(([a], [b]) => a.localeCompare(b, "en")));
  }
  writeFileSync("package.json", inStyleOf(before, manifest));

  console.log(`Installing with ${manager.name}`);
  try {
    manager.install();
    requireInstalled(names, manager);
  } catch (error) {
    writeFileSync("package.json", before);
    for (const file of added) rmSync(file, { recursive: true, force: true });
    throw new CommandError(
      `${Object(error).message} package.json is as it was. Mend the cause above, and run this again.`,
    );
  }
  for (const file of replaced) rmSync(file, { force: true });
}

/** An app in a workspace's folder may be no member of it, and the install then passes it by. */
function requireInstalled(names: readonly string[], manager: PackageManager): void {
  const absent = names.find((name) => !installedFolder(name));
  if (!absent) return;
  throw new CommandError(
    `${manager.name} put no ${absent} in the app's node_modules. In a workspace, the app must be a member. With Yarn, set "nodeLinker: node-modules" in .yarnrc.yml.`,
  );
}

function pack(names: readonly string[]) {
  using folder = mkdtempDisposableSync(join(tmpdir(), "toolpool-"));
  const filters = names.map((name) => `--filter=${name}`);
  run("pnpm", ["build", ...filters], { cwd: ROOT });
  // Without `prepack`, which would start that build again for each package.
  const flags = ["--config.ignore-scripts=true", "--pack-destination", folder.path];
  run("pnpm", [...filters, "pack", ...flags], { cwd: ROOT });
  return globSync("*.tgz", { cwd: folder.path }).map((packed) => {
    const bytes = readFileSync(join(folder.path, packed));
    // A package manager takes a path and version that it knows from its cache, whatever the bytes.
    const file = `vendor/${packed.replace(/\.tgz$/, `-${hash("sha256", bytes).slice(0, 8)}.tgz`)}`;
    return { name: packed.replace(/^toolpool-(.+?)-\d.*/, "@toolpool/$1"), file, bytes };
  });
}

function inStyleOf(before: string, manifest: object): string {
  const text = `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(before)?.[0] ?? 2)}\n`;
  return before.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}
