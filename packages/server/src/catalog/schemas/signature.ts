import type { Tool } from "@modelcontextprotocol/server";
import { clip } from "../../core/text.ts";
import { type Detail, renderType } from "./render-type.ts";

const MAX_INPUT_BYTES = 900;
const MAX_BRIEF_INPUT_BYTES = 280;
const MAX_OUTPUT_BYTES = 300;

// From most to least. Comments go before structure does, and required arguments go last.
const INPUT_DETAILS: readonly Detail[] = [
  { depth: 4, commentBytes: 100 },
  { depth: 4, commentBytes: 40 },
  { depth: 4, commentBytes: 0 },
  { depth: 2, commentBytes: 0 },
  { depth: 1, commentBytes: 0 },
  { depth: 1, commentBytes: 0, untypedOptionals: true },
  { depth: 1, commentBytes: 0, requiredOnly: true },
];
const OUTPUT_DETAILS: readonly Detail[] = [3, 2, 1, 0].map((depth) => ({ depth, commentBytes: 0 }));

const signatures = { full: new WeakMap<Tool, string>(), brief: new WeakMap<Tool, string>() };

/**
 * Such as `crm__find({ name: string; limit?: integer }): { total: number }`. A brief one is for a
 * tool that the model may well not call. `returns` is the result's type, for a tool with no schema of it.
 */
export function signatureOf(tool: Tool, size: "full" | "brief" = "full", returns?: string): string {
  let signature = signatures[size].get(tool);
  if (signature === undefined) {
    const maxBytes = size === "full" ? MAX_INPUT_BYTES : MAX_BRIEF_INPUT_BYTES;
    const input = fullestWithin(maxBytes, tool.inputSchema, INPUT_DETAILS);
    const output =
      tool.outputSchema && fullestWithin(MAX_OUTPUT_BYTES, tool.outputSchema, OUTPUT_DETAILS);
    signature = `${tool.name}(${input})${output ? `: ${output}` : ""}`;
    signatures[size].set(tool, signature);
  }
  return returns && !tool.outputSchema ? `${signature}: ${returns}` : signature;
}

function fullestWithin(
  maxBytes: number,
  schema: Record<string, unknown>,
  details: readonly Detail[],
): string {
  let type = "";
  for (const detail of details) {
    type = renderType(schema, detail);
    if (Buffer.byteLength(type) <= maxBytes) return type;
  }
  return `${clip(type, maxBytes)} /* cut, see describe_tool */`;
}
