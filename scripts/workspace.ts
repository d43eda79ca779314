import { execFile } from "node:child_process";
import { cpSync, existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { ROOT } from "@fixtures/harness";

type Ranges = Readonly<Record<string, string>>;

export interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly exports: Readonly<Record<string, { readonly types: string; readonly default: string }>>;
  readonly dependencies?: Ranges;
  readonly peerDependencies?: Ranges;
  readonly peerDependenciesMeta?: Readonly<Record<string, { readonly optional?: boolean }>>;
  readonly devDependencies?: Ranges;
}

export interface Package {
  /** The folder's name under packages/. */
  readonly id: string;
  readonly dir: string;
  readonly manifest: Manifest;
}

export function readManifest(dir: string): Manifest {
  return JSON.parse(readFileSync(join(dir, "package.json"), "utf8"));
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

/** Gives a program's stdout, or rejects with all that it printed. */
export async function exec(cwd: string, command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 26 }).catch(
    ({ message, stdout }) => {
      throw new Error(`${message}\n${stdout}`);
    },
  );
  return stdout;
}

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
