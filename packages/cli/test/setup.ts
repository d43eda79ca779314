import { execFile } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { tempDir, toolpoolBin } from "@fixtures/harness";
import { onTestFinished } from "vitest";

type Files = Record<string, string | Buffer | object>;

/** A user's folder, in which the real command runs with none of this process's variables. */
export async function folder(files: Files = {}) {
  const dir = await tempDir();
  onTestFinished(() => dir.remove());
  const write = async (more: Files) => {
    for (const [name, content] of Object.entries(more)) {
      const isRaw = typeof content === "string" || Buffer.isBuffer(content);
      await mkdir(dirname(join(dir.path, name)), { recursive: true });
      await writeFile(join(dir.path, name), isRaw ? content : JSON.stringify(content));
    }
  };
  await write(files);

  // Not the harness's runner, which strips the control characters that these tests look for.
  const node = (args: string[], env: Record<string, string> = {}, input?: string) =>
    new Promise<{ code: number | null; stdout: string; output: string }>((resolve) => {
      const { PATH, NODE_COMPILE_CACHE } = process.env;
      const options = {
        cwd: dir.path,
        env: { PATH, NODE_COMPILE_CACHE, ...env },
        maxBuffer: 2 ** 26,
      };
      const child = execFile(process.execPath, args, options, (_error, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, output: stdout + stderr }),
      );
      if (input !== undefined) child.stdin?.end(input);
    });
  const toolpool = (args: string[], env?: Record<string, string>, input?: string) =>
    node([toolpoolBin, ...args], env, input);
  return {
    path: dir.path,
    write,
    read: (name: string) => readFile(join(dir.path, name), "utf8"),
    node,
    toolpool,
    async json(args: string[], env?: Record<string, string>) {
      const { code, stdout, output } = await toolpool([...args, "--json"], env);
      if (!stdout) throw new Error(output);
      return { code, ...JSON.parse(stdout) };
    },
  };
}

export const names = ({ tools }: { tools: { name: string }[] }) => tools.map(({ name }) => name);
