import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { type AgentName, detect } from "package-manager-detector";
import { CommandError } from "../../packages/cli/src/command-error.ts";
import { folderOf, quoted } from "../../packages/cli/src/init/commands.ts";
import { ROOT, run } from "./run.ts";

export interface PackageManager {
  readonly name: string;
  /** What the user's shell needs before it can run this package manager and eve. */
  readonly setUp: readonly string[];
  install(): void;
}

const shellPath = process.env.TOOLPOOL_SHELL_PATH ?? process.env.PATH ?? "";

const INSTALL: Partial<Record<AgentName, string[]>> = {
  npm: ["install", "--no-audit", "--no-fund"],
  // In CI, pnpm would refuse to change the lockfile.
  pnpm: ["install", "--no-frozen-lockfile"],
  yarn: ["install"],
  bun: ["install"],
};
// What pnpm tells its own scripts, which another package manager would take for its settings.
const OF_THIS_RUN = /^(?:npm_(?:package|lifecycle|execpath|command|config_user_agent)|INIT_CWD)/;

/** The one that the app or its workspace uses, at the user's own version. npm if there is no sign. */
export async function packageManagerOf(app: string): Promise<PackageManager> {
  // An app in a folder of this checkout is no part of its workspace.
  const stopDir = (dir: string) => dirname(dir) === ROOT;
  const strategies = [
    "lockfile",
    "packageManager-field",
    "devEngines-field",
    "install-metadata",
  ] as const;
  const { name = "npm" } = (await detect({ cwd: app, stopDir, strategies: [...strategies] })) ?? {};
  const args = INSTALL[name];
  if (!args) throw new CommandError(`The app uses ${name}. add-to knows npm, pnpm, yarn and bun.`);

  const missing = missingNode();
  if (!folderOf(name, [...missing, shellPath].join(delimiter))) {
    // scripts/pnpm has a pnpm of its own.
    const own = folderOf(name);
    if (!own)
      throw new CommandError(`The app uses ${name}, which is not on your PATH. Install it.`);
    missing.push(own);
  }
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([key]) => !OF_THIS_RUN.test(key))),
    PATH: [...missing, shellPath].join(delimiter),
    // The same for Yarn 2 and later, by a setting that Yarn 1 ignores.
    YARN_ENABLE_IMMUTABLE_INSTALLS: "false",
  };
  // In a workspace's member, Yarn 1 looks for tarballs in the wrong folder.
  const cwd = (name === "yarn" && folderWith("yarn.lock", app)) || app;
  // Without a terminal it gets no input, so it cannot wait for an answer.
  const input = process.stdin.isTTY && process.stdout.isTTY ? "inherit" : "ignore";
  return {
    name,
    setUp: pathLines(missing),
    install: () => void run(name, args, { cwd, env, stdio: [input, "inherit", "inherit"] }),
  };
}

function folderWith(file: string, from: string): string | undefined {
  if (existsSync(join(from, file))) return from;
  return dirname(from) === from ? undefined : folderWith(file, dirname(from));
}

/** Where the app in this folder, or its workspace, has a package. */
export function installedFolder(name: string): string | undefined {
  const path = join("node_modules", name);
  const owner = folderWith(path, process.cwd());
  return owner && join(owner, path);
}

/** The line that puts these folders on the shell's PATH, if there are any. */
export function pathLines(folders: readonly string[]): string[] {
  return folders.length > 0 ? [`export PATH=${quoted(folders.join(delimiter))}:"$PATH"`] : [];
}

/** The folder of our Node, if the user's shell has no Node 24. */
export function missingNode(): string[] {
  const { stdout } = spawnSync("node", ["--version"], { env: { ...process.env, PATH: shellPath } });
  return Number.parseInt(String(stdout).slice(1), 10) >= 24 ? [] : [dirname(process.execPath)];
}
