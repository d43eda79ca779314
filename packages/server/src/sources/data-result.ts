import type { CallToolResult } from "@modelcontextprotocol/server";
import { parseExact } from "../core/exact-numbers.ts";
import { inTurn, isHeavy } from "../core/heavy-work.ts";
import { keepAsText } from "../core/large-json/read.ts";
import { MAX_JSON_DEPTH } from "../core/limits.ts";
import { scanJson } from "../core/scan-json.ts";

/** @example textResult("Done.") */
export function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/**
 * JSON as a result: text for a model, and data for a program. It rejects if the text is not JSON.
 *
 * @example (await dataResult('{"sum":3}')).structuredContent // { sum: 3 }
 */
export async function dataResult(json: string): Promise<CallToolResult> {
  const large = isHeavy(json.length) && (await keepAsText(json));
  if (large) return { ...textResult(large.text), structuredContent: large };
  return inTurn(json.length, () => parsedResult(json));
}

function parsedResult(json: string): CallToolResult {
  // Past any limit, so that a result which was cut is still refused.
  const data = parseExact(scanJson(json, MAX_JSON_DEPTH + 1));
  if (typeof data === "string") return textResult(data);
  return { ...textResult(JSON.stringify(data)), structuredContent: data };
}
