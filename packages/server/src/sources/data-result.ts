import type { CallToolResult } from "@modelcontextprotocol/server";
import { parseExact } from "../core/exact-numbers.ts";
import { MAX_JSON_DEPTH } from "../core/limits.ts";
import { scanJson } from "../core/scan-json.ts";

/** @example textResult("Done.") */
export function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/**
 * JSON as a result: text for a model, and data for a program. It throws if the text is not JSON.
 *
 * @example dataResult('{"sum":3}').structuredContent // { sum: 3 }
 */
export function dataResult(json: string): CallToolResult {
  // Past any limit, so that a result which was cut is still refused.
  const data = parseExact(scanJson(json, MAX_JSON_DEPTH + 1));
  if (typeof data === "string") return textResult(data);
  return { ...textResult(JSON.stringify(data)), structuredContent: data };
}
