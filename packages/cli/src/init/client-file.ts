import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { isObject, type JsonObject } from "@internal/helpers";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { type Entry, entrySchema, inCommonForm, isEntry, scalar } from "./client-entry.ts";
import {
  blockPaths,
  findServers,
  INPUT_PATHS,
  inThisProject,
  type Path,
  valueAt,
} from "./find-servers.ts";
import { parseClientFile } from "./parse-client-file.ts";

const names = z.array(z.string());
const inputs = z.array(
  z.object({ id: z.string(), description: z.string().optional(), default: scalar.optional() }),
);
const block = z.union(
  [z.record(z.string(), z.unknown()), z.array(z.looseObject({ name: z.string() }))],
  "Expected an object that holds each server under its name",
);

const ALLOW_LISTS: Path[] = [["mcp", "allowed"], ["allowMCPServers"]];
const BLOCK_LISTS: Path[] = [["mcp", "excluded"], ["excludeMCPServers"]];
/** Settings for all of a client's tools, its own among them, whose names we cannot map to ours. */
const TOOL_FILTERS = ["tools", "excludeTools", "permission", "permissions"];
const CLIENT_FOLDER = /^\.(?:vscode|cursor|gemini|zed|codex|roo|kiro|amazonq|devcontainer)$/;
const PROJECT_FILE = /\.code-workspace$|^\.mcp\.json$|^opencode\.jsonc?$/;

/** The MCP servers of another client. */
export interface ClientFile {
  readonly servers: Record<string, Entry>;
  readonly inputs: z.output<typeof inputs>;
  /** The folder that `${workspaceFolder}` stands for. */
  readonly workspace: string;
  /** The folder from which the file's relative paths start. */
  readonly folder: string;
  /** Whether its client reads every `$name` as a variable, as Gemini CLI does. */
  readonly expandsDollars: boolean;
  /** Whether its client reads `${name}` in lower case as a variable, as Claude Code does. */
  readonly expandsLowerCase: boolean;
  /** What was left out. */
  readonly notes: readonly string[];
}

export function readClientFile(file: string): ClientFile {
  const parsed = parseClientFile(file);
  const data = isObject(parsed) ? parsed : {};
  const problems: string[] = [];
  function read<T>(schema: z.ZodType<T>, path: Path, value = valueAt(data, path)): T | undefined {
    const result = schema.optional().safeParse(value);
    for (const { path: inner, message } of result.error?.issues ?? []) {
      problems.push(`  ${z.core.toDotPath([...path, ...inner])}: ${message}`);
    }
    return result.data;
  }

  for (const path of blockPaths()) read(block, path);
  const found = findServers(data);
  // A key that is given twice matters anywhere in a file of nothing but servers.
  if (found[0]?.path.length === 1) parseClientFile(file, true);
  const all = found.map(({ name, path, entry }): [string, Entry] => [
    name,
    read(entrySchema, path, inCommonForm(entry)) ?? {},
  ]);
  const allowed = ALLOW_LISTS.map((path) => read(names, path)).find(Boolean);
  const excluded = [...BLOCK_LISTS, inThisProject("disabledMcpServers")].flatMap(
    (path) => read(names, path) ?? [],
  );
  const asked = INPUT_PATHS.flatMap((path) => read(inputs, path) ?? []);
  if (problems.length > 0) {
    throw new CommandError([`Cannot import ${file}. Correct it there:`, ...problems].join("\n"));
  }
  if (all.length === 0) throw new CommandError(whyNoServers(file, data));
  if (all.length > new Map(all).size) {
    throw new CommandError(`${file} has one server's name in two blocks. Keep one of the two.`);
  }

  const isOn = (name: string) => (allowed?.includes(name) ?? true) && !excluded.includes(name);
  const turnedOff = all.map(([name]) => name).filter((name) => !isOn(name));
  if (turnedOff.length === all.length) {
    throw new CommandError(
      `${file} turns off all its servers with "mcp.allowed", "mcp.excluded" or "disabledMcpServers". Allow one there.`,
    );
  }
  const path = resolve(file);
  return {
    servers: Object.fromEntries(all.filter(([name]) => isOn(name))),
    inputs: asked,
    ...foldersOf(path),
    expandsDollars: /[/\\](?:\.gemini[/\\]|gemini-extension\.json$)/.test(path),
    expandsLowerCase: [".mcp.json", ".claude.json"].includes(basename(path)),
    notes: [
      ...turnedOff.map((name) => `"${name}" was left out: that file does not allow it.`),
      ...TOOL_FILTERS.filter((key) => key in data && found[0]?.path.length !== 1).map(
        (key) =>
          `"${key}" was not imported. If it turns a server's tools off, add them to the pool's tools.block.`,
      ),
      ...(hasOtherProjects(data) ? [OTHER_PROJECTS] : []),
    ],
  };
}

const OTHER_PROJECTS =
  'The servers under "projects" are for other folders. Run init in a folder to import its own.';

function hasOtherProjects({ projects }: JsonObject): boolean {
  return Object.entries(projects ?? {}).some(
    ([folder, project]) =>
      folder !== process.cwd() && Object.keys(valueAt(project, ["mcpServers"]) ?? {}).length > 0,
  );
}

function whyNoServers(file: string, data: JsonObject): string {
  if (hasOtherProjects(data)) return `${file} has no servers for this folder. ${OTHER_PROJECTS}`;
  if (typeof data.command === "string" || (isEntry(data) && "type" in data) || "url" in data) {
    return `${file} is one server with no name. Wrap it: { "mcpServers": { "<name>": … } }.`;
  }
  return `${file} has no servers under "mcpServers", "servers", "mcp", "context_servers" or "mcp_servers", or at its top level. Give the file that lists them.`;
}

function foldersOf(file: string): Pick<ClientFile, "workspace" | "folder"> {
  const own = dirname(file);
  const isInClientFolder = CLIENT_FOLDER.test(basename(own));
  const folder = isInClientFolder ? dirname(own) : own;
  // ~/.cursor/mcp.json is for every project, as a user's settings.json is.
  const isForAll = folder === homedir() || dirname(folder) === resolve(homedir(), ".config");
  const isInProject = !isForAll && (isInClientFolder || PROJECT_FILE.test(basename(file)));
  return {
    workspace: isInProject ? folder : process.cwd(),
    folder: isForAll && isInClientFolder ? process.cwd() : folder,
  };
}
