import type { Readable } from "node:stream";
import { isObject, type JsonObject } from "@internal/helpers";
import {
  INTERNAL_ERROR,
  isSpecType,
  type JSONRPCMessage,
  type RequestId,
} from "@modelcontextprotocol/client";
import { isLarge } from "../../../core/event-loop.ts";
import { parseRpc, withoutNulls } from "../../../core/json.ts";
import { ToolError } from "../../../core/outcome.ts";
import { JsonText, readRpc } from "../../../result/json-text.ts";
import { dispose, endsOf, type Received } from "../../../result/parcel.ts";
import { SourceFailure } from "../../failure.ts";

/** Where a page of tools is put. In its place, the SDK would reject them all for one flaw. */
export const LISTED_PAGE = "toolpool/page";
/** Where structured content that is no object is put, which the SDK refuses from a 2025 service. */
export const BARE_DATA = "toolpool/data";
const EMPTY_LISTING = { resultType: "complete", ttlMs: 0, cacheScope: "private", tools: [] };
// The SDK fails the request for this result, as it should for one that is no object.
const UNUSABLE = { content: null };
// SDKs write a reply's id either before its result or after it.
const ID_FIRST =
  /^(?:data:)?\s*\{(?:\s*"jsonrpc":\s*"2.0",)?\s*"id":\s*"?(\d+)"?,(?:\s*"jsonrpc":\s*"2.0",)?\s*"(?:result|error)"/;
const ID_LAST = /,\s*"id":\s*"?(\d+)"?(?:,\s*"jsonrpc":\s*"2.0")?\s*\}\s*$/;

/**
 * A service's message in the form that the SDK accepts, or `undefined` if it is none. The SDK
 * ignores a reply with a stray key or a null, which would leave its call waiting. `askedId` is the
 * request that this text can only be about, if there is one.
 */
export function parseMessage(sent: string, askedId?: RequestId): JSONRPCMessage | undefined {
  if (!/^\s*\{/.test(sent)) return undefined;
  try {
    return messageOf(parseRpc(sent), askedId);
  } catch {
    return undefined;
  }
}

/** `parseMessage` for text of any size. */
export async function readMessage(
  sent: Received,
  askedId?: RequestId,
): Promise<JSONRPCMessage | undefined> {
  try {
    return messageOf(await readRpc(sent), askedId);
  } catch (error) {
    if (!(error instanceof ToolError || error instanceof RangeError)) return undefined;
    const { message } = (error.cause ?? error) as Error;
    const failure = new SourceFailure("too_large", `its reply is too large to parse. ${message}`);
    if (askedId !== undefined) throw failure;
    return refuseMessage(sent, failure);
  }
}

/** An error for the one call that a message answers, if its ends show which that is. */
export function replyInPlaceOf(sent: Received, failure: SourceFailure): JSONRPCMessage | undefined {
  const { head, tail } = endsOf(sent);
  const [, id] = ID_FIRST.exec(head) ?? ID_LAST.exec(tail) ?? [];
  if (id === undefined) return undefined;
  const error = { code: INTERNAL_ERROR, message: failure.message, data: failure };
  return { jsonrpc: "2.0", id: Number(id), error };
}

/** Fails the one call that a message answers, since others may share its stream. Else it throws. */
export function refuseMessage(sent: Received, failure: SourceFailure): JSONRPCMessage {
  const reply = replyInPlaceOf(sent, failure);
  if (!reply) throw failure;
  return reply;
}

function messageOf(message: unknown, askedId: RequestId | undefined): JSONRPCMessage | undefined {
  if (!isObject(message)) return undefined;
  if (typeof message.method === "string" && message.jsonrpc === "2.0") {
    return withoutNulls(message) as JSONRPCMessage;
  }
  // A child's JSON log line may well have an `id` and an `error`.
  if (askedId === undefined && message.jsonrpc !== "2.0") return undefined;
  const id = message.id ?? askedId;
  if (typeof id !== "string" && typeof id !== "number") return undefined;
  const { error, result } = message;
  if (isObject(error)) return { jsonrpc: "2.0", id, error: errorOf(error) };
  if (isObject(result)) return { jsonrpc: "2.0", id, result: resultOf(result) };
  if (error) return { jsonrpc: "2.0", id, error: errorOf({ message: error }) };
  return result === undefined ? undefined : { jsonrpc: "2.0", id, result: UNUSABLE };
}

function errorOf({ code, message, data }: JsonObject): {
  code: number;
  message: string;
  data: unknown;
} {
  return {
    code: Number.isSafeInteger(code) ? Number(code) : INTERNAL_ERROR,
    message: typeof message === "string" ? message : "no message",
    data,
  };
}

function resultOf(sent: JsonObject): JsonObject {
  const result = withoutNulls(sent);
  if ("content" in result || "structuredContent" in result) return callResultOf(result);
  if ("tools" in sent) return { ...EMPTY_LISTING, [LISTED_PAGE]: result };
  return "capabilities" in result ? handshakeOf(result) : result;
}

/** The pool has no use for `serverInfo`, so a flaw in it must not cost the service. */
function handshakeOf(result: JsonObject): JsonObject {
  const tidy = JSON.parse(JSON.stringify(result, (_key, value: unknown) => value ?? undefined));
  // PHP writes an empty object as `[]`, and people write `true`.
  const declared = Object.entries(tidy.capabilities ?? {}).filter(([, value]) => value);
  const capabilities = Object.fromEntries(
    declared.map(([name, value]) => [name, isObject(value) ? value : {}]),
  );
  return { ...tidy, capabilities, serverInfo: { name: "service", version: "0" } };
}

function callResultOf({ content = [], ...rest }: JsonObject): JsonObject {
  const data = rest.structuredContent;
  if (data instanceof JsonText || (data !== undefined && !isObject(data))) {
    // Behind a function, because the SDK writes out as JSON any reply that comes too late.
    rest[BARE_DATA] = data instanceof JsonText ? () => data : data;
    delete rest.structuredContent;
  }
  const blocks = Array.isArray(content) ? content : [content];
  return { resultType: "complete", ...rest, content: blocks.map(blockOf) };
}

// Not `isSpecType.ContentBlock`, which tries each type in turn, and takes seconds over many blocks.
const BLOCK_TESTS = new Map<unknown, (block: unknown) => boolean>([
  ["image", isSpecType.ImageContent],
  ["audio", isSpecType.AudioContent],
  ["resource", isSpecType.EmbeddedResource],
  ["resource_link", isSpecType.ResourceLink],
]);

/** A block that MCP does not know becomes text. The SDK would reject the whole result for it. */
function blockOf(sent: unknown): unknown {
  const block = isObject(sent) ? withoutNulls(sent) : {};
  const isText = block.type === "text" && typeof block.text === "string";
  if (isText || BLOCK_TESTS.get(block.type)?.(block)) return block;
  return { type: "text", text: typeof sent === "string" ? sent : JSON.stringify(sent) };
}

/** Takes in a stream's messages in order. While a large one is parsed, the later ones wait. */
export class Intake {
  /** Set while messages wait. Pause the stream for it, or they would pile up. It never rejects. */
  backlog: Promise<void> | undefined;
  readonly #stream: Readable;
  readonly #askedId: RequestId | undefined;
  #failure: Error | undefined;

  constructor(stream: Readable, askedId?: RequestId) {
    this.#stream = stream;
    this.#askedId = askedId;
  }

  /** `use` gets `undefined` for text that is no message. */
  take(text: Received, use: (message: JSONRPCMessage | undefined) => void): void {
    const isSmall = typeof text === "string" && !isLarge(text.length);
    if (isSmall && !this.backlog) return use(parseMessage(text, this.#askedId));
    const backlog = Promise.resolve(this.backlog)
      .then(() => (this.#failure ? undefined : readMessage(text, this.#askedId).then(use)))
      .catch((error: Error) => {
        this.#failure = error;
        this.#stream.destroy(error);
      })
      .then(() => {
        dispose(text);
        if (this.backlog === backlog) this.backlog = undefined;
      });
    this.backlog = backlog;
  }

  /** Settles once all that was taken has been read. It rejects if reading one failed. */
  async done(): Promise<void> {
    await this.backlog;
    if (this.#failure) throw this.#failure;
  }
}
