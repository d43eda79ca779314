import type { Readable } from "node:stream";
import type { JSONRPCMessage, RequestId } from "@modelcontextprotocol/client";
import type { OnBytes } from "../../../core/call-context.ts";
import { dispose, endsOf, Parcel, type Received } from "../../../result/parcel.ts";
import { replyTooLarge, SourceFailure } from "../../failure.ts";
import { readChunks } from "../../network/request.ts";
import { ENDLESS_BYTES, Lines } from "./lines.ts";
import { Intake, readMessage, refuseMessage } from "./parse-message.ts";

export interface ServerEvent {
  readonly type: string;
  readonly id: string | undefined;
  readonly data: Received;
}

interface EventReader {
  readonly maxEventBytes: number;
  /** Default: none, since a stream may last for days. */
  readonly maxTotalBytes?: number;
  /** The request that this stream answers, if there is one. */
  readonly askedId?: RequestId;
  readonly onBytes?: OnBytes | undefined;
  /** Given each event, with its data as a message if it is one. */
  readonly onEvent: (event: ServerEvent, message: JSONRPCMessage | undefined) => void;
  /** Told how long the service wants a client to wait before it connects again. */
  readonly onRetry?: (ms: number) => void;
}

interface UnendedEvent {
  type: string;
  id: string | undefined;
  readonly data: Received[];
  bytes: number;
  /** How long a silence must last before the event is looked at. */
  waitMs: number;
}

// Each line of an unfinished event takes some 60 bytes, however short it is.
const MAX_EVENT_LINES = 1_000_000;
const FIRST_WAIT_MS = 25;
// A stream may start with a byte order mark. A parcel's head has that as three characters.
const FIELD = /^(?:\uFEFF|\xEF\xBB\xBF)?(data|event|id|retry)(?:: ?|$)/;
const LONGEST_PREFIX = Buffer.byteLength("\uFEFFdata: ");
const LAST_BYTES_OF_A_MESSAGE = Buffer.from("}\r\n");

/**
 * Reads an event stream to its end. An oversize reply fails only its own call, if it shows which
 * that is. Some services leave out the blank line that ends an event, and keep the stream open. So
 * an event also ends when the stream falls silent on a whole message.
 */
export async function readEvents(body: Readable, reader: EventReader): Promise<void> {
  const { maxEventBytes: maxBytes, maxTotalBytes = Number.POSITIVE_INFINITY, askedId } = reader;
  const intake = new Intake(body, askedId);
  const excessBytes = askedId === undefined ? ENDLESS_BYTES : 0;
  const rules = { maxBytes, excessBytes, prefixBytes: LONGEST_PREFIX, endsAtCarriageReturn: true };
  using lines = new Lines(rules, addLine);
  let event = newEvent();
  let silence: NodeJS.Timeout | undefined;

  function addLine(line: Received): void {
    if (line === "") return endEvent();
    const [name, value] = fieldOf(line);
    const bytes = value instanceof Parcel ? value.length - value.skipped : Buffer.byteLength(value);
    if (bytes > maxBytes) {
      dispose(value);
      const reply = refuseMessage(value, replyTooLarge(maxBytes));
      return reader.onEvent({ type: "message", id: undefined, data: "" }, reply);
    }
    if (name === "data") return addData(value, bytes);
    if (typeof value !== "string") dispose(value);
    else if (name === "event") event.type = value || "message";
    else if (name === "id" && !value.includes("\0")) event.id = value;
    else if (name === "retry" && /^\d+$/.test(value)) reader.onRetry?.(Number(value));
  }

  function addData(value: Received, bytes: number): void {
    event.bytes += bytes;
    if (event.data.push(value) > MAX_EVENT_LINES) {
      throw new SourceFailure("too_large", `one of its events has over ${MAX_EVENT_LINES} lines`);
    }
    if (event.bytes + event.data.length - 1 > maxBytes) throw replyTooLarge(maxBytes);
  }

  function endEvent(): void {
    const { type, id, data: dataLines } = event;
    event = newEvent();
    const messages = messagesIn(dataLines);
    if (dataLines.length > 1) dataLines.forEach(dispose);
    for (const data of messages) {
      intake.take(data, (message) => reader.onEvent({ type, id, data }, message));
    }
  }

  function awaitSilence(): void {
    silence = setTimeout(() => {
      if (body.isPaused()) return awaitSilence();
      endIfWhole().catch((error: Error) => body.destroy(error));
    }, event.waitMs);
  }

  async function endIfWhole(): Promise<void> {
    // Any further chunk replaces this timer.
    const thisSilence = silence;
    // Each look reads the whole event, so one that comes slowly is looked at ever less often.
    event.waitMs *= 2;
    const [name, last] = fieldOf(String(lines.unended ?? ""));
    const texts = messagesIn([...event.data, ...(name === "data" ? [last] : [])].map(String));
    const isWhole = event.type === "endpoint" ? !lines.unended : await areMessages(texts);
    if (!isWhole || texts.length === 0 || silence !== thisSilence) return;
    lines.end();
    endEvent();
  }

  function stopWaiting(): void {
    clearTimeout(silence);
    silence = undefined;
  }

  function onChunk(chunk: Buffer): Promise<void> | undefined {
    stopWaiting();
    reader.onBytes?.(chunk.length);
    lines.add(chunk);
    const isUnended = lines.unended ? !lines.unended.isCut : event.data.length > 0;
    if (isUnended && LAST_BYTES_OF_A_MESSAGE.includes(chunk.at(-1) ?? 0)) awaitSilence();
    return intake.backlog;
  }

  try {
    await readChunks(body, maxBytes, onChunk, maxTotalBytes);
    // An event that was cut short is not JSON, so it is safe to end the last one.
    lines.end();
    endEvent();
  } finally {
    stopWaiting();
    event.data.forEach(dispose);
    await intake.done();
  }
}

function newEvent(): UnendedEvent {
  return { type: "message", id: undefined, data: [], bytes: 0, waitMs: FIRST_WAIT_MS };
}

function fieldOf(line: Received): [name: string | undefined, value: Received] {
  const [start = "", name] = FIELD.exec(endsOf(line).head) ?? [];
  if (typeof line === "string") return [name, line.slice(start.length)];
  line.skipped = start.length;
  return [name, line];
}

/** Without blank lines, several messages arrive as the lines of one event. No one JSON value looks so. */
function messagesIn(dataLines: readonly Received[]): readonly Received[] {
  if (dataLines.length < 2) return dataLines;
  const texts = dataLines.map(String);
  const areSeveral = texts.every((line) => line.startsWith("{") && line.endsWith("}"));
  return areSeveral ? texts : [texts.join("\n")];
}

/** Text that is too large to parse counts as one, so that its call is refused at once. */
async function areMessages(texts: readonly Received[]): Promise<boolean> {
  for (const text of texts) if (!(await readMessage(text).catch(() => true))) return false;
  return true;
}
