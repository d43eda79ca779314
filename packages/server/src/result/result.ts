import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import { isLarge } from "../core/event-loop.ts";
import { fileIn } from "./file-blocks.ts";
import { referenceTo, type StoredFile } from "./files.ts";
import type { TextFacts } from "./json-jobs.ts";
import { JsonText } from "./json-text.ts";
import { mayBeJson } from "./result-data.ts";
import { runJob } from "./thread.ts";

/** Data is held as JSON text, so that its numbers keep their digits and any size is cheap to pass. */
export type Part =
  | { readonly kind: "data"; readonly json: string | JsonText; readonly isLink?: true }
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "file"; readonly file: StoredFile; readonly block: ContentBlock };

/** What an answer says, each thing once. Pages, `select`, `find`, programs and models read this. */
export interface Result {
  /** Its structured content, then its text, then its links and files in their order. */
  readonly parts: readonly Part[];
  /** The JSON of structured content that only holds the text, under one key. */
  readonly wrapper?: string | undefined;
}

const MAX_ESCAPE_LENGTH = 6;
const PROSE: TextFacts = { kind: "text", isWrapped: false };

/** `isOwn` is for a tool of the pool, whose text is only its data put for a model. */
export async function toResult(answer: CallToolResult, isOwn = false): Promise<Result> {
  const { content, structuredContent: value } = answer;
  const held = value === undefined || value instanceof JsonText ? value : JSON.stringify(value);
  const texts = content.flatMap((block) => (block.type === "text" ? [block.text] : []));
  const others = content.filter(({ type }) => type !== "text").map(partOf);
  const data: Part[] = held === undefined ? [] : [{ kind: "data", json: held }];
  if (texts.length === 0 || (held && isOwn)) return { parts: [...data, ...others] };
  const json = held?.toString();
  if (texts.length === 1 && texts[0] === json) return { parts: [...data, ...others] };

  const textLength = texts.reduce((sum, { length }) => sum + length + 1, 0);
  // A summary is too short to repeat large data, which then need not be parsed again.
  const compared = json && isLarge(json.length - MAX_ESCAPE_LENGTH * textLength) ? undefined : json;
  const bytes = textLength + (compared?.length ?? 0);
  // Prose with no data beside it need not be copied to the thread.
  const isProse = compared === undefined && !texts.every(mayBeJson);
  const { kind, isWrapped, large } = isProse
    ? PROSE
    : await runJob("classifyTexts", { texts, json: compared }, bytes);
  const jsonOfTexts = () => (texts.length === 1 ? texts.join() : `[${texts.join()}]`);
  const said: Part =
    kind === "text"
      ? { kind: "text", text: texts.join("\n") }
      : { kind: "data", json: large ? new JsonText(large) : jsonOfTexts() };
  if (kind === "items") return { parts: [...data, ...others] };
  if (kind === "copy") return { parts: [said, ...others] };
  if (isWrapped) return { parts: [said, ...others], wrapper: json };
  return { parts: [...data, said, ...others] };
}

function partOf(block: ContentBlock): Part {
  const file = fileIn(block);
  if (file) return { kind: "file", file, block };
  return { kind: "data", json: JSON.stringify(block), isLink: true };
}

export function filesOf({ parts }: Result): (Part & { kind: "file" })[] {
  return parts.filter((part) => part.kind === "file");
}

/** The text that is stored, paged, searched and selected from: the result's own, or else its JSON. */
export function textOf({ parts }: Result): string {
  const [only] = parts;
  if (!only) return "";
  if (parts.length > 1 || only.kind !== "text") return jsonOf(parts);
  // Half a surrogate pair survives as a JSON escape, but not as UTF-8.
  return only.text.isWellFormed() ? only.text : JSON.stringify({ _content: only.text });
}

/** `textOf`, but large data that stands alone stays bytes. */
export function wholeOf(result: Result): string | JsonText {
  const [only, second] = result.parts;
  return only?.kind === "data" && only.json instanceof JsonText && !second
    ? only.json
    : textOf(result);
}

/** The one key of structured content that only holds `textOf` the result. */
export function wrapperKeyOf({ parts, wrapper = "" }: Result): string | undefined {
  const [, key] = /^\s*\{\s*("(?:\\.|[^"\\])*")/.exec(wrapper) ?? [];
  return key && parts.length === 1 ? JSON.parse(key) : undefined;
}

/** The JSON that a program gets. It was promised structured content, so that keeps its wrapper. */
export function jsonForProgram({ parts, wrapper }: Result): string {
  if (parts.length === 0) return '""';
  return jsonOf(wrapper ? parts.with(0, { kind: "data", json: wrapper }) : parts);
}

/**
 * One part as it is, and several as one object. The data keeps its place, so that what reads it
 * works whether or not anything stands beside it.
 *
 * If the data already has a key such as `_content`, ours gets another underscore.
 *
 * @example jsonOf([data, text]) // '{"total":2,"_content":"Two rows."}'
 */
function jsonOf(parts: readonly Part[]): string {
  const [first] = parts;
  const data = first?.kind === "data" && !first.isLink ? String(first.json).trim() : undefined;
  const rest = parts
    .slice(data === undefined ? 0 : 1)
    .filter((part) => part.kind !== "file" || !data?.includes(part.file.id));
  if (first && rest.length + (data === undefined ? 0 : 1) === 1) return jsonOfPart(first);

  const isObject = data?.startsWith("{") === true;
  const members = isObject ? [data.slice(1, -1).trim()] : [];
  const add = (field: string, json: string) => {
    let key = `_${field}`;
    while (isObject && data.includes(`"${key}"`)) key = `_${key}`;
    members.push(`"${key}":${json}`);
  };
  if (data !== undefined && !isObject) add("data", data);
  for (const [field, alike] of Map.groupBy(rest, fieldOf)) {
    const items = alike.map(jsonOfPart).join();
    add(field, field === "content" ? items : `[${items}]`);
  }
  return `{${members.filter(Boolean).join()}}`;
}

function fieldOf(part: Part): "content" | "links" | "files" {
  if (part.kind === "file") return "files";
  return part.kind === "data" && part.isLink ? "links" : "content";
}

function jsonOfPart(part: Part): string {
  if (part.kind === "data") return String(part.json);
  return JSON.stringify(part.kind === "text" ? part.text : referenceTo(part.file));
}
