import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type AgentName, detect } from "package-manager-detector";
import { appDependencies } from "./app.ts";

const RUNNERS: Partial<Record<AgentName, string>> = {
  pnpm: "pnpm exec",
  yarn: "yarn",
  bun: "bun run",
};

/**
 * What the user types in this folder to start a program. An app's own are not on their PATH.
 *
 * @example await commandFor("eve") // "npx eve"
 */
export async function commandFor(program: "eve" | "toolpool"): Promise<string> {
  if (program === "toolpool" && !appDependencies().includes("@toolpool/cli")) {
    // npx adds a `.bin` folder to the PATH, which the user's shell does not have.
    const isOnPath = folderOf(program)?.endsWith(".bin") === false;
    return isOnPath ? program : `node ${quoted(process.argv[1] ?? "")}`;
  }
  return `${RUNNERS[(await detect())?.name ?? "npm"] ?? "npx"} ${program}`;
}

/** Where a shell would find a program. */
export function folderOf(program: string, path = process.env.PATH ?? ""): string | undefined {
  return path.split(delimiter).find((folder) => existsSync(join(folder, program)));
}

/** One word for a POSIX shell. */
export function quoted(word: string): string {
  return /^[\w./@:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
