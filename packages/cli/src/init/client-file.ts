import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { z } from "zod";
import { CommandError } from "../command-error.ts";
import { parseJsonc } from "../parse-jsonc.ts";
import { readText } from "../read-text.ts";

const scalar = z.union([z.string(), z.number(), z.boolean()]).transform(String);
// In VS Code, null unsets a variable.
const settings = z.record(z.string(), scalar.nullable());
const names = z.array(z.string());

export const entrySchema = z
  .looseObject({
    type: z.string(),
    url: z.string(),
    serverUrl: z.string(),
    httpUrl: z.string(),
    headers: settings,
    command: z.string(),
    args: z.array(scalar),
    env: settings,
    envFile: z.string(),
    cwd: z.string(),
    description: z.string(),
    reads: names,
    writes: names,
    disabled: z.boolean(),
    enabled: z.boolean(),
    disabledTools: names,
    excludeTools: names,
    includeTools: names,
  })
  .partial();

const entries = z.record(z.string(), entrySchema);
const inputs = z.array(
  z.object({ id: z.string(), description: z.string().optional(), default: scalar.optional() }),
);
const block = z.object({ mcpServers: entries, servers: entries, inputs }).partial();
const vsCodeSettings = z
  .object({ mcp: block, "mcp.servers": entries, "mcp.inputs": inputs })
  .partial();
// mcp.json or Claude Desktop's file, settings.json, and a .code-workspace file.
const fileSchema = block.extend({ ...vsCodeSettings.shape, settings: vsCodeSettings.optional() });

export type Entry = z.output<typeof entrySchema>;

/** The MCP servers of Claude Desktop, Cursor or VS Code. */
export interface ClientFile {
  readonly servers: Record<string, Entry>;
  readonly inputs: z.output<typeof inputs>;
  /** The folder that `${workspaceFolder}` stands for. */
  readonly workspace: string;
}

export function readClientFile(file: string): ClientFile {
  // A settings.json that has grown for years often repeats some other setting.
  const value = parseJsonc(readText(file), file, (path) =>
    path.some((key) => /^(?:mcp|mcpServers|(?:mcp\.)?servers)$/.test(String(key))),
  );
  const { data, error } = fileSchema.safeParse(value);
  if (error) {
    const lines = error.issues.map(
      ({ path, message }) => `  ${z.core.toDotPath(path) || "The file"}: ${message}`,
    );
    throw new CommandError([`Cannot import ${file}. Correct it there:`, ...lines].join("\n"));
  }
  const blocks: z.output<typeof block>[] = [data, data.settings ?? {}].flatMap((level) => [
    level.mcp ?? {},
    { servers: level["mcp.servers"], inputs: level["mcp.inputs"] },
  ]);
  blocks.push(data);
  const found = blocks.flatMap(({ mcpServers = {}, servers = {} }) => [
    ...Object.entries(mcpServers),
    ...Object.entries(servers),
  ]);
  const servers = Object.fromEntries(found);
  if (found.length === 0) {
    throw new CommandError(
      `${file} has no servers under "mcpServers", "servers" or "mcp". Give the file that lists them.`,
    );
  }
  if (found.length > Object.keys(servers).length) {
    throw new CommandError(`${file} has one server's name in two blocks. Keep one of the two.`);
  }
  return {
    servers,
    inputs: blocks.flatMap(({ inputs = [] }) => inputs),
    workspace: workspaceOf(resolve(file)),
  };
}

function workspaceOf(file: string): string {
  const folder = dirname(file);
  if (file.endsWith(".code-workspace")) return folder;
  // ~/.cursor/mcp.json is for every project, as a user's settings.json is.
  const isInProject =
    /^\.(?:vscode|cursor)$/.test(basename(folder)) && dirname(folder) !== homedir();
  return isInProject ? dirname(folder) : process.cwd();
}
