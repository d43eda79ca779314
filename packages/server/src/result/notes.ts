import { isObject } from "@internal/helpers";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import type { Note } from "../core/call-context.ts";
import { ToolError } from "../core/outcome.ts";
import { isJsonObject, JsonText, jsonOfData } from "./json-text.ts";

interface Placing {
  /** Whether the host was promised the data's schema, so that no key may be added to it. */
  readonly hasSchema: boolean;
  /** Whether the model must read the blocks, and not the structured content. */
  readonly needsBlocks: boolean;
  /** The structured content, if no block has it. */
  readonly unsaidData: unknown;
}

const KEY = "toolpool/notes";
// A program can make hundreds of calls.
const MAX_PLAIN_NOTES = 20;

export function textBlock(text: string): ContentBlock {
  return { type: "text", text };
}

/** Text as a resource, which eve shows even where there is structured content. */
export function noteBlock(text: string): ContentBlock {
  return { type: "resource", resource: { uri: "toolpool:note", text } };
}

/** What the pool has to tell the model beside one call's result, such as that there are more pages. */
export class Notes {
  readonly #notes = new Map<string, Note>();

  readonly add = (note: Note): void => {
    const { text, key = text } = note;
    if (text === "") this.#notes.delete(key);
    else if (note.isUrgent || !this.#notes.get(key)?.isUrgent) this.#notes.set(key, note);
  };

  get isEmpty(): boolean {
    return this.#notes.size === 0;
  }

  /** A host's program reads no note, and would take the answer for that of the state which it knew. */
  failIfStateLost(): void {
    const loss = this.#notes.values().find((note) => note.tellsOfLoss && note.isUrgent);
    if (loss)
      throw new ToolError("state_lost", `${loss.text} Set that up again, then repeat this read.`);
  }

  /** For a host's program, whose value must stay as it is. */
  putInMeta(answer: CallToolResult): CallToolResult {
    return this.isEmpty ? answer : { ...answer, _meta: { ...answer._meta, [KEY]: this.#texts() } };
  }

  /**
   * Puts them where a model will find them. eve drops text beside structured content, but beside
   * any other block it drops the structured content. So either the data or the blocks say it all.
   */
  putOn(answer: CallToolResult, { hasSchema, needsBlocks, unsaidData }: Placing): CallToolResult {
    const noted = this.putInMeta(answer);
    const { structuredContent: data, content } = answer;
    const text = this.#sentence();
    const asText = this.isEmpty ? content : [...content, textBlock(text)];
    if (answer.isError) return { ...noted, content: asText };
    if (!needsBlocks && (data === undefined || this.isEmpty)) return { ...noted, content: asText };

    const isUrgent = this.#notes.values().some((note) => note.isUrgent);
    const takesKeys = isObject(data) && isJsonObject(data) && !(data instanceof JsonText);
    if (isUrgent && takesKeys && !hasSchema && !needsBlocks) {
      return { ...noted, content: asText, structuredContent: { ...data, [KEY]: this.#texts() } };
    }
    const unsaid = unsaidData === undefined ? [] : [textBlock(jsonOfData(unsaidData))];
    return {
      ...noted,
      content: [...content, ...unsaid, ...(this.isEmpty ? [] : [noteBlock(text)])],
    };
  }

  putAfter(text: string): string {
    return this.isEmpty ? text : `${text}\n${this.#sentence()}`;
  }

  /** Adds those that a failure's message lacks. */
  putOnError(error: unknown): unknown {
    if (!(error instanceof ToolError)) return error;
    const lacking = this.#texts().filter((note) => !error.message.includes(note));
    error.message = [error.message, ...lacking].join("\n");
    return error;
  }

  #sentence(): string {
    return `Note from the pool: ${this.#texts().join(" ")}`;
  }

  #texts(): string[] {
    const notes = [...this.#notes.values()];
    const plain = notes.filter(({ isUrgent }) => !isUrgent);
    const shown = [...notes.filter(({ isUrgent }) => isUrgent), ...plain.slice(0, MAX_PLAIN_NOTES)];
    const leftOut = notes.length - shown.length;
    return [...shown.map(({ text }) => text), ...(leftOut ? [`And ${leftOut} more notes.`] : [])];
  }
}
