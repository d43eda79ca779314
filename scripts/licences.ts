import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The notices that the bundled libraries ask to travel with their code. */
export function licencesOf(files: readonly string[]): string {
  const folders = files.flatMap(
    (file) => /^.*node_modules[/\\](?:@[^/\\]+[/\\])?[^/\\]+/.exec(file) ?? [],
  );
  const notices = [...new Set(folders)].flatMap((cwd) => {
    const read = (file: string) => readFileSync(join(cwd, file), "utf8");
    const { name, version } = JSON.parse(read("package.json"));
    const origin = `This holds code from ${name} ${version}, whose source is on npm.`;
    return [origin, ...globSync("LICEN[CS]E*", { cwd }).map(read)];
  });
  return [...new Set(notices)].join("\n").replace(/^(?=[^])/gm, "// ");
}
