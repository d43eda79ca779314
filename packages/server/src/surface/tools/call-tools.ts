import { z } from "zod";
import type { Pool } from "../../pool/pool.ts";
import type { ListedTool } from "../surface.ts";
import { ownTool } from "./own-tool.ts";

const input = {
  name: z.string().describe("The tool's name, from search_tools"),
  arguments: z.looseObject({}).default({}),
};

/** Hosts approve by annotation, so this one must never reach a write. */
export function callTool(pool: Pool): ListedTool {
  return ownTool({
    name: "call_tool",
    description: "Call a tool that only reads (readOnly: true).",
    readOnly: true,
    input,
    run: async (args, caller) =>
      pool.call(await pool.find(args.name), args.arguments, {
        ...caller,
        readsOnly: caller.readsOnly ?? "call_tool makes only reads. Use call_write_tool.",
      }),
  });
}

export function callWriteTool(pool: Pool): ListedTool {
  return ownTool({
    name: "call_write_tool",
    description: pool.config.readOnly
      ? "This pool is read-only, so this refuses every write."
      : "Call a tool that changes something (readOnly: false). It may wait for approval.",
    readOnly: false,
    input,
    run: async (args, caller) => pool.call(await pool.find(args.name), args.arguments, caller),
  });
}
