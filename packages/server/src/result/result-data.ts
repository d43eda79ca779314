import { isObject } from "@internal/helpers";
import { parseExact } from "../core/json.ts";

/**
 * What `select` reads, given a result's whole text: its JSON, or else the text.
 *
 * @example dataIn('{"rows":[]}') // { rows: [] }
 */
export function dataIn(text: string): unknown {
  try {
    return mayBeJson(text) ? preferData(parseExact(text)) : text;
  } catch {
    return text;
  }
}

export function mayBeJson(text: string): boolean {
  return /^\s*[[{]/.test(text);
}

/** Earlier releases stored both the blocks and the data of a result in which they differed. */
export function preferData(stored: unknown): unknown {
  const isBoth = isObject(stored) && Object.keys(stored).join() === "content,structuredContent";
  const hasBlocks = isBoth && Array.isArray(stored.content) && stored.content.every(isBlock);
  return hasBlocks ? stored.structuredContent : stored;
}

function isBlock(item: unknown): boolean {
  return isObject(item) && ["text", "resource", "resource_link"].includes(item.type as string);
}
