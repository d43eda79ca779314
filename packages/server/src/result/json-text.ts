import { randomUUID } from "node:crypto";
import { isObject, type JsonObject } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { isLarge, LARGE_BYTES, ownTurn } from "../core/event-loop.ts";
import { parseExact, parseRpc } from "../core/json.ts";
import type { CompactJson } from "./json-jobs.ts";
import { mayBeJson } from "./result-data.ts";
import { listLengthIn } from "./shape.ts";
import { runJob } from "./thread.ts";

const MARK = randomUUID();
/** While `jsonPieces` runs, the texts that it has met. */
let met: string[] | undefined;

/**
 * A large result's `structuredContent`, checked but kept as text. Most such data is only stored or
 * passed on, and as objects it would take several times the memory and the time.
 */
export class JsonText {
  /** Compact, valid JSON of a list or an object. */
  readonly text: string;
  readonly depth: number;
  readonly outline: string | undefined;
  readonly listLength: number | undefined;

  constructor({ text, depth, outline, listLength }: CompactJson) {
    this.outline = outline;
    this.listLength = listLength;
    this.text = text;
    this.depth = depth;
  }

  /** `JSON.stringify` is right too, only slow. */
  toJSON(): unknown {
    if (!met) return parseExact(this.text);
    met.push(this.text);
    return MARK;
  }
}

/** Valid JSON as a result's `structuredContent`. */
export function dataOf(json: CompactJson): unknown {
  const staysText = isLarge(json.text.length) && mayBeJson(json.text);
  return staysText ? new JsonText(json) : parseExact(json.text);
}

/** Whether a result's `structuredContent` is a JSON object, however it is held. */
export function isJsonObject(data: unknown): boolean {
  if (data instanceof JsonText) return data.text.startsWith("{");
  return isObject(data) && !JSON.isRawJSON(data);
}

/** `listLengthIn` for a result's `structuredContent`. */
export function listLengthOf(data: unknown): number | undefined {
  return data instanceof JsonText ? data.listLength : listLengthIn(data);
}

/** A JSON-RPC message of any size. It rejects if the text is not JSON. */
export async function readRpc(json: string): Promise<unknown> {
  if (!isLarge(json.length)) return parseRpc(json);
  const mayBeReply = json.includes('"content"') || json.includes('"structuredContent"');
  const reply = mayBeReply && (await runJob("splitReply", json, json.length));
  // Anything else, such as a listing, is needed here as objects.
  if (!reply) return ownTurn().then(() => parseRpc(json));
  const message = reply.message as { result: JsonObject };
  if (reply.data) message.result.structuredContent = dataOf(reply.data);
  return message;
}

/** An answer for the SDK, which needs its data as objects. */
export async function withParsedData(answer: CallToolResult): Promise<CallToolResult> {
  const { structuredContent: data } = answer;
  if (!(data instanceof JsonText)) return answer;
  await ownTurn();
  return { ...answer, structuredContent: parseExact(data.text) };
}

/** A value's JSON, in pieces, since joining them would copy large text. */
export async function writeJson(value: unknown): Promise<string[]> {
  if (isLarge(leastJsonBytes(value, LARGE_BYTES))) await ownTurn();
  return jsonPieces(value);
}

/** `JSON.stringify` for a result's `structuredContent`. */
export function jsonOfData(data: unknown): string {
  return data instanceof JsonText ? data.text : JSON.stringify(data);
}

function jsonPieces(value: unknown): string[] {
  const texts: string[] = [];
  met = texts;
  try {
    const json = JSON.stringify(value);
    if (texts.length === 0) return [json];
    return json.split(`"${MARK}"`).flatMap((around, index) => [around, texts[index] ?? ""]);
  } finally {
    met = undefined;
  }
}

/** A lower bound on the size of a value's JSON. It stops counting at `enough`, and so stays cheap. */
function leastJsonBytes(value: unknown, enough: number): number {
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 1;
  let bytes = 1;
  for (const child of Array.isArray(value) ? value : Object.values(value)) {
    bytes += 1 + leastJsonBytes(child, enough - bytes);
    if (bytes >= enough) break;
  }
  return bytes;
}
