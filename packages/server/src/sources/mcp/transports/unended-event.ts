import { createParser, type EventSourceMessage } from "eventsource-parser";
import { parseMessage } from "./parse-message.ts";

const FIRST_WAIT_MS = 25;
const ENDS_WITH_BLANK_LINE = /(?:\n\r?\n|\r\r)$/;
const MAY_END_A_MESSAGE = /[}\r\n]$/;

/**
 * Some services leave out the blank line that ends an event, and keep the stream open. When such a
 * stream falls silent on a whole message, this calls `onWhole`.
 */
export class UnendedEvent {
  readonly #maxLength: number;
  readonly #onWhole: () => void;
  #text = "";
  #waitMs = FIRST_WAIT_MS;
  #timer: NodeJS.Timeout | undefined;

  constructor(maxLength: number, onWhole: () => void) {
    this.#maxLength = maxLength;
    this.#onWhole = onWhole;
  }

  /** Forgets the text so far, since an event has ended. */
  clear(): void {
    clearTimeout(this.#timer);
    this.#text = "";
    this.#waitMs = FIRST_WAIT_MS;
  }

  add(text: string): void {
    const end = text.slice(-3);
    if (ENDS_WITH_BLANK_LINE.test(end) || this.#text.length > this.#maxLength) return this.clear();
    clearTimeout(this.#timer);
    this.#text += text;
    if (MAY_END_A_MESSAGE.test(end)) this.#timer = setTimeout(() => this.#look(end), this.#waitMs);
  }

  #look(end: string): void {
    // Each look reads the whole event, so one that comes slowly is looked at ever less often.
    this.#waitMs *= 2;
    const events: EventSourceMessage[] = [];
    const parser = createParser({ onEvent: (event) => events.push(event) });
    parser.feed(this.#text);
    const ended = events.length;
    parser.feed("\n\n");
    const last = events[ended];
    if (!last) return;
    const isWhole =
      last.event === "endpoint" ? !end.endsWith("}") : messagesIn(last.data).every(isMessage);
    if (isWhole) this.#onWhole();
  }
}

function isMessage(text: string): boolean {
  return parseMessage(text) !== undefined;
}

/** Without blank lines, several messages arrive as the lines of one event. No one JSON value looks so. */
export function messagesIn(data: string): string[] {
  if (!data.includes("}\n{")) return [data];
  const lines = data.split("\n");
  return lines.every((line) => line.startsWith("{") && line.endsWith("}")) ? lines : [data];
}
