import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exec, installedVersion, ROOT } from "@fixtures/harness";

/** Writes origin.json, which ties a live result to the code that gave it. */
export async function recordOrigin(
  folder: string,
  tarballs: Record<string, string>,
  localControls: { readonly passed: boolean; readonly lines: readonly string[] },
): Promise<void> {
  const digestOf = (file: string) => hash("sha256", readFileSync(join(folder, file)));
  const origin = {
    version: 1,
    preparedAt: new Date().toISOString(),
    source: await source(),
    node: process.version,
    eve: installedVersion("eve", folder),
    "@vercel/connect": installedVersion("@vercel/connect", folder),
    packages: Object.entries(tarballs).map(([name, file]) => ({
      name,
      file,
      sha256: digestOf(file),
    })),
    lockfileSha256: digestOf("package-lock.json"),
    localControls,
  };
  writeFileSync(join(folder, "origin.json"), `${JSON.stringify(origin, null, 2)}\n`);
}

/** `null` for a copy of the source that is not a git checkout. */
async function source(): Promise<{ commit: string; hasUncommittedChanges: boolean } | null> {
  if (!existsSync(join(ROOT, ".git"))) return null;
  return {
    commit: (await exec(ROOT, "git", "rev-parse", "HEAD")).trim(),
    hasUncommittedChanges: (await exec(ROOT, "git", "status", "--porcelain")) !== "",
  };
}
