import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT, readManifest, runNode, tempDir } from "@fixtures/harness";
import { expect, test } from "vitest";
import { PACKAGES, PAGES } from "./workspace.ts";

/** Declares the reader's own files, for the examples that import one. */
const READERS_FILES = join(import.meta.dirname, "example-app");
const BLOCK = /^ *```(?:ts|typescript)\b.*\n([^]*?)^ *```/gm;
const TSCONFIG = {
  extends: join(ROOT, "tsconfig.base.json"),
  compilerOptions: { noEmit: true, moduleDetection: "force" },
  include: ["pages"],
};

test("every TypeScript example in the docs passes the type check", async () => {
  const pages = PAGES.map((page) => [page, readFileSync(join(ROOT, page), "utf8")] as const);
  const { checked, errors } = await typeCheck(pages);
  expect(errors).toBe("");
  expect(checked).toBeGreaterThan(PACKAGES.length);
});

test("a wrong example is reported with its page and line", async () => {
  const code = 'import { envToken } from "@toolpool/auth-env";\nenvToken(42);';
  const { errors } = await typeCheck([["wrong.md", `# Wrong\n\n\`\`\`ts\n${code}\n\`\`\`\n`]]);
  expect(errors).toMatch(/wrong\.md\/.*\(5,\d+\): error/);
});

/** Each page is an app, in which an example that starts with `// some/path.ts` is that file. */
async function typeCheck(pages: (readonly [name: string, text: string])[]) {
  await using dir = await tempDir();
  let checked = 0;
  for (const [page, text] of pages) {
    const app = join(dir.path, "pages", page);
    const paths = new Set<string>();
    cpSync(READERS_FILES, app, { recursive: true });
    for (const { 1: code = "", index } of text.matchAll(BLOCK)) {
      const line = text.slice(0, index).split("\n").length;
      const named = /^ *\/\/ (\w[\w./-]*)\.ts\b/.exec(code)?.[1] ?? "example";
      const path = paths.has(named) ? `${named}-${line}` : named;
      paths.add(path);
      // Padded, so that an error's line is the page's.
      write(join(app, `${path}.ts`), "\n".repeat(line) + code);
    }
    checked += paths.size;
  }
  write(join(dir.path, "package.json"), JSON.stringify({ type: "module" }));
  write(join(dir.path, "tsconfig.json"), JSON.stringify(TSCONFIG));
  linkPackages(join(dir.path, "node_modules"));

  const tsc = join(ROOT, "node_modules/typescript/bin/tsc");
  const { code, output } = await runNode([tsc, "--pretty", "false"], { cwd: dir.path });
  return { checked, errors: code === 0 ? "" : output || `tsc ended with ${code}` };
}

/** An example may import our packages, and whatever they or the workspace depend on. */
function linkPackages(modules: string): void {
  const dependents = [{ dir: ROOT, manifest: readManifest(ROOT) }, ...PACKAGES];
  const targets = [
    ...PACKAGES.map(({ dir, manifest }) => [manifest.name, dir] as const),
    ...dependents.flatMap(({ dir, manifest }) =>
      Object.keys({ ...manifest.dependencies, ...manifest.devDependencies })
        .filter((name) => !name.startsWith("@fixtures/"))
        .map((name) => [name, join(dir, "node_modules", name)] as const),
    ),
  ];
  for (const [name, target] of targets) {
    const link = join(modules, name);
    mkdirSync(dirname(link), { recursive: true });
    if (!existsSync(link)) symlinkSync(target, link);
  }
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
