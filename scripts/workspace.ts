import { cpSync, existsSync, globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { exec, type Manifest, ROOT, readManifest } from "@fixtures/harness";

export interface Package {
  /** The folder's name under packages/. */
  readonly id: string;
  readonly dir: string;
  readonly manifest: Manifest;
}

export const PACKAGES: readonly Package[] = globSync("packages/*/package.json", { cwd: ROOT })
  .map((file) => join(ROOT, dirname(file)))
  .sort()
  .map((dir) => ({ id: basename(dir), dir, manifest: readManifest(dir) }));

/** Everything that a user can import, such as `@toolpool/auth-connect/user`. */
export const ENTRY_POINTS = PACKAGES.flatMap(({ dir, manifest }) =>
  Object.entries(manifest.exports).map(([subpath, files]) => ({
    specifier: manifest.name + subpath.slice(1),
    code: join(dir, files.default),
    types: join(dir, files.types),
  })),
);

/** The docs, by their paths from the root. */
export const PAGES = globSync(["README.md", "docs/**/*.md", "{packages,apps}/*/README.md"], {
  cwd: ROOT,
});

/** Makes `dir` what a fresh clone would be if the working tree were committed now. */
export async function cloneWorkingTree(dir: string): Promise<void> {
  const listed = await exec(ROOT, "git", "ls-files", "-z", "-co", "--exclude-standard");
  for (const file of listed.split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(dir, file));
  }
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  const git = (...args: string[]) =>
    exec(dir, "git", ...settings.flatMap((setting) => ["-c", setting]), ...args);
  await git("init", "--initial-branch=main");
  await git("add", "--all");
  await git("commit", "--no-verify", "--message=Snapshot");
}
