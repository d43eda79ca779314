import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "@fixtures/harness";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { PACKAGES } from "./workspace.ts";

const read = (dir: string, file: string) => readFileSync(join(dir, file), "utf8");
const { catalog } = parse(read(ROOT, "pnpm-workspace.yaml"));
const isSibling = (name: string) => name.startsWith("@toolpool/");

describe.each(PACKAGES)("$id", ({ id, dir, manifest }) => {
  const { dependencies = {}, peerDependencies = {}, devDependencies = {} } = manifest;

  test("has the fields that every package has", () => {
    expect(manifest).toMatchObject({
      name: `@toolpool/${id}`,
      description: expect.any(String),
      license: "MIT",
      type: "module",
      engines: { node: ">=24" },
      files: expect.arrayContaining(["dist"]),
      // A git install starts from a bare clone, so this must build the siblings too.
      scripts: { prepack: `pnpm --workspace-root build --filter=@toolpool/${id}` },
    });
  });

  test("has a README with an example, and its own copy of the licence for a git install", () => {
    expect(read(dir, "README.md")).toMatch(new RegExp(`^# ${manifest.name}\n.*\`\`\`(ts|sh)`, "s"));
    expect(read(dir, "LICENSE")).toBe(read(ROOT, "LICENSE"));
  });

  test('spells out the catalog\'s ranges, since a git install cannot resolve "catalog:"', () => {
    const others = Object.entries({ ...dependencies, ...peerDependencies }).filter(
      ([name]) => !isSibling(name) && name !== "eve",
    );
    const wrong = others.filter(
      ([name, range]) => !/^\^\d/.test(range) || range !== (catalog[name] ?? range),
    );
    expect(wrong).toEqual([]);
  });

  test("admits the oldest eve that a turn is run on, if it needs eve", () => {
    // The drop-in's users may be on a release candidate, so its own peers must admit those too.
    const isForDropIn = ["approval", "connecta", "connections"].includes(id);
    expect([undefined, isForDropIn ? "^1.0.0-rc.1" : "^1.0.1"]).toContain(peerDependencies.eve);
  });

  test("needs no private package once it is built", () => {
    const needed = Object.keys({ ...dependencies, ...peerDependencies });
    expect(needed.filter((name) => name.startsWith("@internal/"))).toEqual([]);
  });

  test("takes siblings and eve as peers, and is built against each peer", () => {
    const peers = Object.keys(peerDependencies);
    expect(Object.keys(dependencies).filter((name) => isSibling(name) || name === "eve")).toEqual(
      [],
    );
    expect(
      peers.filter((name) => isSibling(name) && peerDependencies[name] !== "workspace:^"),
    ).toEqual([]);
    expect(Object.keys(devDependencies)).toEqual(expect.arrayContaining(peers));
  });
});

test.each(globSync("internal/*/package.json", { cwd: ROOT }))(
  "%s is private, has the scope that is bundled, and has the version that packing asks for",
  (file) => {
    expect(JSON.parse(read(ROOT, file))).toMatchObject({
      name: expect.stringMatching(/^@internal\//),
      private: true,
      version: "0.0.0",
    });
  },
);
