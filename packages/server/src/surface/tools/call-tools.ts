import { z } from "zod";
import type { Wrapper } from "../../pool/chain/call.ts";
import type { Pool } from "../../pool/pool.ts";
import { declare } from "./own-tool.ts";

const input = {
  name: z.string().describe("The tool's name, from search_tools"),
  arguments: z.looseObject({}).default({}),
};

/** Hosts approve by annotation, so this one must never reach a write. */
export function callTool(): Wrapper {
  return {
    ...wrapper("call_tool", "Call a tool that only reads (readOnly: true)."),
    whyNoWrites: "call_tool makes only reads. Use call_write_tool.",
  };
}

export function callWriteTool(pool: Pool): Wrapper {
  return wrapper(
    "call_write_tool",
    pool.config.readOnly
      ? "This pool is read-only, so this refuses every write."
      : "Call a tool that changes something (readOnly: false). It may wait for approval.",
  );
}

function wrapper(name: "call_tool" | "call_write_tool", description: string): Wrapper {
  const { definition, check } = declare({
    name,
    description,
    readOnly: name === "call_tool",
    input,
  });
  return {
    definition,
    unwrap(args) {
      const inner = check(args);
      return { name: inner.name, args: inner.arguments };
    },
  };
}
