// How a source, or a tool of the pool, makes its answer.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { dataOf, jsonOfData } from "./json-text.ts";
import { runJob } from "./thread.ts";

/** @example textResult("Done.") */
export function textResult(text: string): CallToolResult {
  return { content: [{ type: "text", text }] };
}

/** A result of the pool's own: as structured content, and as text for hosts that read only that. */
export function jsonResult(value: object): CallToolResult {
  return { ...textResult(JSON.stringify(value)), structuredContent: value };
}

/**
 * `jsonResult` for JSON text of any size. It rejects with a `SyntaxError` if the text is not JSON.
 *
 * @example (await dataResult('{"sum":3}')).structuredContent // { sum: 3 }
 */
export async function dataResult(json: string): Promise<CallToolResult> {
  const data = dataOf(await runJob("compactJson", json, json.length));
  if (typeof data === "string") return textResult(data);
  return { ...textResult(jsonOfData(data)), structuredContent: data };
}
