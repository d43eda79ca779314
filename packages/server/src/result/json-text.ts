import { randomUUID } from "node:crypto";
import { isObject, type JsonObject, type KnownSecrets } from "@internal/helpers";
import type { CallToolResult } from "@modelcontextprotocol/server";
import { inSlices, isLarge, LARGE_BYTES, ownTurn } from "../core/event-loop.ts";
import { parseExact, parseRpc } from "../core/json.ts";
import { isListing, type LargeJson } from "./json-jobs.ts";
import { endsOf, type Received } from "./parcel.ts";
import { listLengthIn } from "./shape.ts";
import { runJob } from "./thread.ts";
import { MAX_TOOL_BYTES, ToolLines } from "./tool-lines.ts";

const MARK = randomUUID();
const LISTING = /"result":\s*\{\s*"tools"/;
/** While `jsonPieces` runs, the JSON of each large value that it has met. */
let met: Iterable<Buffer>[] | undefined;

/**
 * A large list or object, checked but kept as bytes. Most such data is only stored or passed on. As
 * objects, or even as a string, it would keep the main thread copying and collecting garbage. Its
 * fields are private, so what walks an answer passes over it.
 */
export class JsonText {
  readonly #json: LargeJson;
  #text: string | undefined;

  constructor(json: LargeJson) {
    this.#json = json;
  }

  /** It throws once the store has taken them. */
  get bytes(): Buffer {
    return Buffer.from(this.#json.memory);
  }

  get facts(): Omit<LargeJson, "memory"> {
    return this.#json;
  }

  /** Whether this text is the same JSON. Most that are not need no decoding to tell. */
  is(text: string): boolean {
    return isLarge(text.length) && text === this.toString();
  }

  /** The data without these secrets. */
  async without(secrets: KnownSecrets): Promise<unknown> {
    const { bytes } = this;
    const found = new Set<string>();
    await inSlices(cutAtQuotes(bytes), (piece) => {
      for (const secret of secrets.foundIn(piece)) found.add(secret);
    });
    if (found.size === 0) return this;
    return dataOf(await runJob("redactData", { json: bytes, secrets: [...found] }, bytes.length));
  }

  toString(): string {
    this.#text ??= this.bytes.toString();
    return this.#text;
  }

  /** `JSON.stringify` is right too, only slow. */
  toJSON(): unknown {
    if (!met) return parseExact(this.toString());
    met.push([this.bytes]);
    return MARK;
  }
}

/** What a secret is found by is ASCII, and holds no quote. */
function* cutAtQuotes(bytes: Buffer): Generator<string> {
  for (let from = 0, to = 0; from < bytes.length; from = to) {
    to = bytes.indexOf('"', from + LARGE_BYTES) + 1 || bytes.length;
    yield bytes.toString("latin1", from, to);
  }
}

/** A job's JSON as a result's `structuredContent`. */
export function dataOf(json: string | LargeJson): unknown {
  return typeof json === "string" ? parseExact(json) : new JsonText(json);
}

/** Whether a result's `structuredContent` is a JSON object, however it is held. */
export function isJsonObject(data: unknown): boolean {
  if (data instanceof JsonText) return data.bytes.toString("latin1", 0, 1) === "{";
  return isObject(data) && !JSON.isRawJSON(data);
}

/** `listLengthIn` for a result's `structuredContent`. */
export function listLengthOf(data: unknown): number | undefined {
  return data instanceof JsonText ? data.facts.listLength : listLengthIn(data);
}

/** A JSON-RPC message of any size. It rejects if the text is not JSON. */
export async function readRpc(sent: Received): Promise<unknown> {
  if (!isLarge(sent.length)) return parseRpc(String(sent));
  // A usual page of tools is parsed sooner than a thread starts.
  if (sent.length <= MAX_TOOL_BYTES && LISTING.test(endsOf(sent).head)) {
    await ownTurn();
    const message = parseRpc(String(sent));
    if (isListing(Object(message).result)) return message;
  }
  const json = typeof sent === "string" ? sent : sent.take();
  const ports = typeof json === "string" ? undefined : [json];
  const split = await runJob("splitMessage", json, sent.length, ports);
  // A large text or file is checked, redacted and hashed on this thread, in the step that follows.
  await ownTurn();
  const { result } = Object(split.message) as { result?: JsonObject };
  if (result && split.tools) result.tools = new ToolLines(split.tools);
  if (result && split.data) result.structuredContent = dataOf(split.data);
  if (split.copy) split.copy.text = jsonOfData(result?.structuredContent);
  const meta = isObject(result?._meta) ? result._meta : {};
  for (const [key, member] of Object.entries(meta)) {
    if (Object(member).memory instanceof ArrayBuffer) meta[key] = dataOf(member as LargeJson);
  }
  return split.message;
}

/** An answer for the SDK, which needs its data as objects. */
export async function withParsedData(answer: CallToolResult): Promise<CallToolResult> {
  const { structuredContent: data } = answer;
  if (!(data instanceof JsonText)) return answer;
  await ownTurn();
  return { ...answer, structuredContent: parseExact(String(data)) };
}

/** Parts of one text. To join them would copy large data. */
export type Pieces = readonly (string | Buffer)[];

export function utf8Length(pieces: Pieces): number {
  return pieces.reduce((bytes, piece) => bytes + Buffer.byteLength(piece), 0);
}

/** A value's JSON. */
export async function writeJson(value: unknown): Promise<Pieces> {
  if (!isLarge(leastJsonBytes(value, LARGE_BYTES))) return [...jsonPieces(value)];
  await ownTurn();
  const pieces: (string | Buffer)[] = [];
  await inSlices(jsonPieces(value, markLargeString), (piece) => pieces.push(piece));
  return pieces;
}

/** `JSON.stringify` for a result's `structuredContent`. */
export function jsonOfData(data: unknown): string {
  return data instanceof JsonText ? String(data) : JSON.stringify(data);
}

function* jsonPieces(
  value: unknown,
  replacer?: typeof markLargeString,
): Generator<string | Buffer> {
  const large: Iterable<Buffer>[] = [];
  let json: string;
  met = large;
  try {
    json = JSON.stringify(value, replacer);
  } finally {
    met = undefined;
  }
  if (large.length === 0) return yield json;
  for (const [index, around] of json.split(`"${MARK}"`).entries()) {
    yield around;
    yield* large[index] ?? [];
  }
}

function markLargeString(_key: string, value: unknown): unknown {
  if (typeof value !== "string" || !isLarge(value.length)) return value;
  met?.push(quoted(value));
  return MARK;
}

/** A cut may fall inside a surrogate pair. Its halves are then escaped, and JSON reads them as one. */
function* quoted(text: string): Generator<Buffer> {
  for (let at = 0; at < text.length; at += LARGE_BYTES) {
    const json = JSON.stringify(text.slice(at, at + LARGE_BYTES));
    const isLast = at + LARGE_BYTES >= text.length;
    yield Buffer.from(json.slice(at === 0 ? 0 : 1, isLast ? undefined : -1));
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
