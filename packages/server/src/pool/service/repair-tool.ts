import { isObject } from "@internal/helpers";
import { isSpecType, type Tool } from "@modelcontextprotocol/client";
import { nestsDeeperThan, withoutNulls } from "../../core/json.ts";

const HINTS = ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"];
const MAX_NAME_LENGTH = 512;

/**
 * A listed tool in a form that hosts accept, or `undefined` if it cannot be saved. eve rejects a
 * whole listing for one bad tool. A valid tool comes back equal.
 */
export function repairTool(listed: unknown, maxDepth: number): Tool | undefined {
  if (!isObject(listed) || nestsDeeperThan(listed, maxDepth)) return undefined;
  const tool = withoutNulls(listed);
  const inputSchema = tool.inputSchema ?? {};
  if (isObject(inputSchema)) {
    const isAbsent = ([key, value]: [string, unknown]) =>
      value === null && ["type", "properties", "required"].includes(key);
    const present = Object.entries(inputSchema).filter((entry) => !isAbsent(entry));
    tool.inputSchema = { type: "object", ...Object.fromEntries(present) };
  }
  if (isObject(tool.annotations)) {
    // A hint such as the string "true" promises nothing.
    const annotations = Object.entries(withoutNulls(tool.annotations)).filter(
      ([key, value]) => !HINTS.includes(key) || typeof value === "boolean",
    );
    tool.annotations = Object.fromEntries(annotations);
  }
  if (!isSpecType.Tool(tool)) return undefined;
  return tool.name !== "" && tool.name.length <= MAX_NAME_LENGTH ? (tool as Tool) : undefined;
}
