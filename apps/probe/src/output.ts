import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ProbeError } from "./probe-error.ts";

/** The folder that a run writes to. Whatever a check found, no known credential is written. */
export interface Output {
  readonly dir: string;
  write(path: string, text: string): Promise<void>;
}

export async function openOutput(
  wanted: string | undefined,
  redact: (text: string) => string,
): Promise<Output> {
  const dir = wanted ?? (await mkdtemp(join(tmpdir(), "toolpool-probe-")));
  await mkdir(dir, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) => {
    throw new ProbeError(`Cannot create ${dir} (${code}). Choose another --output.`);
  });
  return {
    dir,
    async write(path, text) {
      await mkdir(dirname(join(dir, path)), { recursive: true });
      await writeFile(join(dir, path), redact(text));
    },
  };
}
