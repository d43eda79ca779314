import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exec, packPackages, ROOT, readManifest, tempDir } from "@fixtures/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { cloneWorkingTree, PACKAGES } from "./workspace.ts";

const bin = (name: string) => join(ROOT, "node_modules/.bin", name);
const packs = await tempDir();
let specifiers: Record<string, string>;

beforeAll(async () => {
  specifiers = await packPackages(
    PACKAGES.map(({ id }) => id),
    packs.path,
  );
});
afterAll(() => packs.remove());

describe.each(PACKAGES)("the tarball of $id", ({ manifest }) => {
  const tarball = () => String(specifiers[manifest.name]).replace("file:", "");

  test("passes publint", async () => {
    expect(await exec(packs.path, bin("publint"), "run", "--strict", tarball())).toContain(
      "All good",
    );
  });

  test("passes attw", async () => {
    const flags = ["--profile", "esm-only", "--no-definitely-typed", "--format", "json"];
    const { analysis } = JSON.parse(await exec(packs.path, bin("attw"), tarball(), ...flags));
    // attw also exits with 0 for a package without types, which is right only for a command.
    expect(Boolean(analysis.types)).toBe(Object.keys(manifest.exports).length > 0);
  });

  test("holds built code, a README and a licence, and nothing else", async () => {
    const files = (await exec(packs.path, "tar", "-tzf", tarball())).trim().split("\n");
    const built = /^package\/(?:dist|bin)\/.*(?:\.js|\.d\.ts|\/_manifest\.json)$/;
    expect(files.filter((file) => !built.test(file)).sort()).toEqual([
      "package/LICENSE",
      "package/README.md",
      "package/package.json",
    ]);
  });
});

test("Changesets gives every package the same next version, with peer ranges to match", async () => {
  await using clone = await tempDir();
  await cloneWorkingTree(clone.path);
  await exec(clone.path, "pnpm", "install", "--frozen-lockfile", "--prefer-offline");
  // So that there is something to release, whatever is pending.
  const change = '---\n"@toolpool/discovery": minor\n---\n\nA change.\n';
  writeFileSync(join(clone.path, ".changeset/a-change.md"), change);
  await exec(clone.path, "pnpm", "changeset", "version");

  const dirOf = (id: string) => join(clone.path, "packages", id);
  const { version } = readManifest(dirOf("discovery"));
  expect(version).not.toBe(readManifest(join(ROOT, "packages/discovery")).version);
  for (const { id } of PACKAGES) {
    expect(readManifest(dirOf(id)).version).toBe(version);
    expect(readFileSync(join(dirOf(id), "CHANGELOG.md"), "utf8")).toContain(`## ${version}`);
  }

  await exec(dirOf("connections"), "pnpm", "pack", "--out", "next.tgz");
  const packed = await exec(
    dirOf("connections"),
    "tar",
    "-xzOf",
    "next.tgz",
    "package/package.json",
  );
  expect(JSON.parse(packed).peerDependencies["@toolpool/discovery"]).toBe(`^${version}`);
});
