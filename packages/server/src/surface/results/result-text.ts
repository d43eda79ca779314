import { isDeepStrictEqual } from "node:util";
import { isObject } from "@internal/helpers";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { longIntegersAsText, parseExact } from "../../core/exact-numbers.ts";

/** A result of the pool's own: as structured content, and as text for hosts that read only that. */
export function jsonResult(value: object): CallToolResult {
  return { content: [{ type: "text", text: JSON.stringify(value) }], structuredContent: value };
}

/** Pictures and sound reach the model as files. As pages of base64 they would be of no use. */
export function isMedia({ type }: ContentBlock): boolean {
  return type === "image" || type === "audio";
}

/** All that a result says, media apart, as one text that says it only once. */
export function resultText({ content, structuredContent }: CallToolResult): string {
  const blocks = content.filter((block) => !isMedia(block));
  if (blocks.length === 0) return JSON.stringify(structuredContent) ?? "";
  const text = plainText(blocks);
  // Half a surrogate pair survives as a JSON escape, but not as UTF-8.
  if (text?.isWellFormed() && repeats(structuredContent, text)) return text;
  return JSON.stringify({ content: blocks, structuredContent });
}

/** A result as a program wants it: its data if it has any, else its text, else its blocks. */
export function resultValue({ content, structuredContent }: CallToolResult): unknown {
  if (structuredContent !== undefined) return longIntegersAsText(structuredContent);
  const text = plainText(content);
  return longIntegersAsText(text === undefined ? content : (parseData(text) ?? text));
}

function plainText(blocks: readonly ContentBlock[]): string | undefined {
  if (!blocks.every((block) => block.type === "text")) return undefined;
  return blocks.map(({ text }) => text).join("\n");
}

/** Services send their data twice: as JSON text, or as text inside a wrapper of one key. */
function repeats(structured: unknown, text: string): boolean {
  if (structured === undefined || wrapsText(structured, text)) return true;
  // Comparing text is several times faster than comparing values.
  const compact = JSON.stringify(structured);
  if (compact === text) return true;
  const data = parseData(text);
  const again = JSON.stringify(data) ?? "";
  return (
    again === compact || (again.length === compact.length && isDeepStrictEqual(data, structured))
  );
}

export function wrapsText(structured: unknown, text: string): boolean {
  return isObject(structured) && isDeepStrictEqual(Object.values(structured), [text]);
}

function parseData(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? parseExact(text) : undefined;
  } catch {
    return undefined;
  }
}
