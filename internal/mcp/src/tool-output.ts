import { isUtf8 } from "node:buffer";
import {
  isObject,
  isTakenByModels,
  type JsonObject,
  MODEL_TEXT,
  parseExactJson,
} from "@internal/helpers";
import { textOf } from "./tool-result.ts";

export interface CalledTool {
  readonly name: string;
  readonly hasOutputSchema: boolean;
}

type ModelOutputPart =
  | { type: "text"; text: string }
  | { type: "file"; data: { type: "data"; data: string }; mediaType: string; filename?: string };

/** What a model is given for a call, in eve's shape. */
export type ModelOutput =
  | { type: "text"; value: string }
  | { type: "json"; value: unknown }
  | { type: "content"; value: ModelOutputPart[] };

// A Toolpool server writes the text of these for a model, and their structured content for code.
const WRITTEN_FOR_MODELS = ["search_tools", "describe_tool", "read_result"];
const MEDIA_BLOCKS: readonly unknown[] = ["image", "audio", "resource", "resource_link"];
const TEXT_TYPE = /^text\/|[/+](?:json|xml|yaml)\b/i;
const MAX_SHOWN_FILE_BYTES = 24_000;

/** What hooks, channels and programs get: the value that eve's own connection would give them. */
export function outputOf(result: JsonObject, tool: CalledTool): unknown {
  const { content, structuredContent, isError, resultType = "complete" } = result;
  const text = textOf(result);
  if (resultType !== "complete") {
    throw new Error("The tool asked for more input, which cannot be given from here.");
  }
  if (isError === true) {
    throw new Error(text || JSON.stringify(structuredContent) || "The tool reported an error.");
  }
  if (hasOwnMedia(content)) return content;
  if (structuredContent !== undefined) return structuredContent;
  const mayBeJson = !tool.hasOutputSchema && /^\s*[[{]/.test(text);
  return mayBeJson ? (parseExactJson(text) ?? text) : text;
}

/** What the model should read in place of the output, if anything. */
export function modelTextOf(
  result: JsonObject,
  tool: CalledTool,
  isToolpool: boolean,
): string | undefined {
  const { structuredContent: data, _meta: meta } = result;
  const compact = isToolpool && isObject(meta) ? meta[MODEL_TEXT] : undefined;
  if (typeof compact === "string") return compact;
  if (hasOwnMedia(result.content)) return undefined;
  if (hasMedia(result.content)) return result.content.map(wordsOf).join("\n");
  const text = textOf(result);
  // In the output a long id is a string, and the text has it as it was sent.
  if (data === undefined) return /\d{16}/.test(text) ? text : undefined;
  const isOutline = isObject(data) && data.truncated === true && "resultId" in data;
  const isForModels = isToolpool && (isOutline || WRITTEN_FOR_MODELS.includes(tool.name));
  return isForModels && text !== "" ? text : undefined;
}

/** An output as eve shows a connection's: images and files as parts, and the rest as it is. */
export function defaultModelOutput(output: unknown): ModelOutput {
  const parts = hasMedia(output) ? output.flatMap(toParts) : [];
  if (parts.length > 0) return { type: "content", value: parts };
  // A provider refuses text with half a surrogate pair, which JSON escapes.
  return typeof output === "string" && output.isWellFormed()
    ? { type: "text", value: output }
    : { type: "json", value: output ?? null };
}

function hasMedia(blocks: unknown): blocks is JsonObject[] {
  if (!Array.isArray(blocks) || !blocks.every(isObject)) return false;
  const others = blocks.filter(({ type }) => type !== "text");
  return others.length > 0 && others.every(({ type }) => MEDIA_BLOCKS.includes(type));
}

/** A pool's note must not turn the data that code expects into a list of blocks. */
function hasOwnMedia(blocks: unknown): boolean {
  return hasMedia(blocks) && hasMedia(blocks.filter((block) => !isPoolsNote(block)));
}

function isPoolsNote({ resource }: JsonObject): boolean {
  return isObject(resource) && "text" in resource && String(resource.uri).startsWith("toolpool:");
}

function toParts(block: JsonObject): ModelOutputPart[] {
  const { data, blob, mimeType, uri } = isObject(block.resource) ? block.resource : block;
  const bytes = data ?? blob;
  if (typeof bytes === "string") {
    const mediaType = (typeof mimeType === "string" && mimeType) || "application/octet-stream";
    const named = typeof uri === "string" && { filename: uri };
    if (isTakenByModels(mediaType, bytes)) {
      const plainType = mediaType.replace(/;.*/s, "").trim().toLowerCase();
      return [
        { type: "file", data: { type: "data", data: bytes }, mediaType: plainType, ...named },
      ];
    }
    return [{ type: "text", text: describeFile(Buffer.from(bytes, "base64"), mediaType) }];
  }
  const words = wordsOf(block);
  return words === "" ? [] : [{ type: "text", text: words }];
}

function wordsOf(block: JsonObject): string {
  const { text, uri, name } = isObject(block.resource) ? block.resource : block;
  const isLink = block.type === "resource_link";
  const pieces = isLink ? ["Resource link:", name, uri] : [isPoolsNote(block) ? null : uri, text];
  return pieces.filter((piece) => typeof piece === "string").join(isLink ? " " : "\n");
}

/** What the model reads of a file that it cannot be given: its text, if it is short text. */
function describeFile(content: Buffer, mediaType: string): string {
  const heading = `A file of type ${mediaType}, ${content.length} bytes`;
  const isText =
    TEXT_TYPE.test(mediaType) && content.length <= MAX_SHOWN_FILE_BYTES && isUtf8(content);
  return isText ? `${heading}:\n${content.toString()}` : `${heading}. It cannot be shown here.`;
}
