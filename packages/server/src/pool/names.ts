import { hash } from "node:crypto";

export interface ToolIdentity {
  readonly server: string;
  /** The tool's name at its service. */
  readonly tool: string;
  readonly readOnly: boolean;
}

export type NameStyle = "qualified" | "plain";

/** The pool's own tools. No service tool is published under one of these names. */
export const OWN_TOOL_NAMES = [
  "search_tools",
  "describe_tool",
  "call_tool",
  "call_write_tool",
  "read_result",
  "execute_code",
] as const;

export const WRITE_MARKER = "__write__";
const VALID_NAME = /^[\w-]{1,64}$/;
const MAX_LENGTH = 64;
const HASH_LENGTH = 10;
const MAX_SERVER_LENGTH = 24;

export function safeName(text: string): string {
  return text.replace(/[^\w-]/g, "_");
}

/**
 * The table that calls route by. Qualified names hold the write marker exactly when the tool is a
 * write, so no later catalog can give a read's name to a write. A name depends on its own tool
 * alone, unless it is one of the pool's own or another tool's hashed name.
 */
export function publishNames<Tool extends ToolIdentity>(
  tools: readonly Tool[],
  style: NameStyle,
): Map<string, Tool> {
  const natural = tools.map((tool) => naturalName(tool, style));
  const hashed = tools.flatMap((tool, index) => (natural[index] ? [] : hashedName(tool, style, 0)));
  const taken = new Set([...OWN_TOOL_NAMES, ...hashed]);

  const table = new Map<string, Tool>();
  for (const [index, tool] of tools.entries()) {
    let name = natural[index];
    if (name && taken.has(name)) name = undefined;
    for (let attempt = 0; !name || table.has(name); attempt += 1) {
      name = hashedName(tool, style, attempt);
    }
    table.set(name, tool);
  }
  return table;
}

function naturalName(
  { server, tool, readOnly }: ToolIdentity,
  style: NameStyle,
): string | undefined {
  if (style === "plain") return VALID_NAME.test(tool) ? tool : undefined;
  const name = `${server}${readOnly ? "__" : WRITE_MARKER}${tool}`;
  // With these underscores, two services could spell the same name.
  const isAmbiguous = server.includes("__") || server.endsWith("_");
  const posesAsWrite = readOnly && name.includes(WRITE_MARKER);
  return VALID_NAME.test(name) && !isAmbiguous && !posesAsWrite ? name : undefined;
}

function hashedName(identity: ToolIdentity, style: NameStyle, attempt: number): string {
  const { server, tool, readOnly } = identity;
  const suffix = hash("sha256", JSON.stringify([server, tool, attempt])).slice(0, HASH_LENGTH);
  const prefix =
    style === "plain" ? "" : stem(server, MAX_SERVER_LENGTH) + (readOnly ? "__" : WRITE_MARKER);
  return `${prefix}${stem(tool, MAX_LENGTH - prefix.length - HASH_LENGTH - 1)}_${suffix}`;
}

/** Readable, safe and without doubled underscores, so that it cannot spell the write marker. */
function stem(text: string, maxLength: number): string {
  return safeName(text).replace(/_+/g, "_").slice(0, maxLength).replace(/^_|_$/g, "") || "x";
}
