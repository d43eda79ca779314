import { isObject, type JsonObject, MODEL_TEXT } from "@internal/helpers";
import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/server";
import type { RequesterInPool } from "../core/call-context.ts";
import { parseExact } from "../core/json.ts";
import { ToolError } from "../core/outcome.ts";
import { jsonResult } from "./answers.ts";
import { type Compactor, MIN_COMPACT_LENGTH } from "./compact/compactor.ts";
import { type CompactForm, newOriginalId } from "./compact/form.ts";
import { shortOutline } from "./compact/short-outline.ts";
import { describeFile, shownToModel } from "./file-blocks.ts";
import type { Files } from "./files.ts";
import { type JsonText, jsonOfData } from "./json-text.ts";
import { Notes, noteBlock, textBlock } from "./notes.ts";
import type { Pager } from "./pager.ts";
import { filesOf, type Result, toResult, wholeOf } from "./result.ts";

export interface Reader {
  readonly owner: RequesterInPool;
  /**
   * A `model` called a meta tool or a tool of the pool. A `client` of the native surface gets the
   * service's own blocks. A host's `program` gets those, however large.
   */
  readonly kind: "model" | "client" | "program";
  readonly isOwnTool: boolean;
  /** Whether the host was promised the data's schema. MCP clients reject anything else. */
  readonly hasSchema: boolean;
  readonly staysWhole: boolean;
  /** A key of the data that an outline repeats. */
  readonly unpagedKey?: string | undefined;
  /** What a keyed write stores must last as long as its key. */
  readonly minTtlMs: number;
  /** Set if the host wants a shorter text for its model, beside the result. */
  readonly compact?: CompactForm | undefined;
}

/** Makes an answer fit its reader: stores its files, outlines it if it is large, and adds the notes. */
export class Presenter {
  readonly #pager: Pager;
  readonly #files: Files;
  readonly #maxBytes: number;
  readonly #compactor: Compactor;

  constructor(pager: Pager, files: Files, compactor: Compactor, maxResultBytes: number) {
    this.#compactor = compactor;
    this.#pager = pager;
    this.#files = files;
    this.#maxBytes = maxResultBytes;
  }

  /** An answer as a value whose files are stored, for a program or for `select`. */
  async read(answer: CallToolResult, owner: RequesterInPool, isOwnTool = false): Promise<Result> {
    const result = await toResult(answer, isOwnTool);
    for (const { file } of filesOf(result)) {
      await this.#files.keep(owner, file).catch(() => Promise.reject(notStored(file.bytes)));
    }
    return result;
  }

  async present(
    answer: CallToolResult,
    noted: Notes | undefined,
    reader: Reader,
  ): Promise<CallToolResult> {
    if ((noted?.isEmpty ?? true) && this.#isPlain(answer, reader)) return answer;
    const notes = noted ?? new Notes();
    const isAllText = answer.content.every(isText);
    if (reader.kind === "program" && isAllText) return notes.putInMeta(answer);

    const result = await toResult(answer, reader.isOwnTool);
    const { files, ids } = await this.#keepFiles(result, reader);
    const said = { ...result, parts: result.parts.filter(({ kind }) => kind !== "file") };
    const text = wholeOf(said);
    const staysWhole = reader.kind === "program" || reader.hasSchema || reader.staysWhole;
    const isOutlined = !staysWhole && !this.#fits(text);
    const fitted = isOutlined ? await this.#outline(answer, text, reader) : answer;
    const blocks = isOutlined
      ? [...fitted.content, ...[...files.values()].flat()]
      : answer.content.flatMap((block) => files.get(block) ?? block);
    // eve would drop an id in a text block, if only data stood beside it.
    const isIdLost = fitted.structuredContent !== undefined && blocks.every(isText);
    const content = [...blocks, ...ids.map(isIdLost ? noteBlock : textBlock)];
    const shown = { ...fitted, content };
    if (reader.kind === "program") return notes.putInMeta(shown);

    const data = shown.structuredContent;
    const differs = said.parts.filter((part) => !("isLink" in part)).length > 1;
    const hasText = answer.content.some(isText);
    const isUnsaid = !isOutlined && data !== undefined && (differs || !hasText);
    const hasOtherBlocks = !content.every(isText);
    // eve would drop the text beside the data, so the data takes it in.
    if (isUnsaid && differs && reader.kind === "model" && !hasOtherBlocks && !answer.isError) {
      shown.structuredContent = parseExact(String(text));
    }
    const whole = notes.putOn(shown, {
      hasSchema: reader.hasSchema,
      needsBlocks: hasOtherBlocks,
      unsaidData: isUnsaid ? data : undefined,
    });
    if (!reader.compact || !isAllText || answer.isError) return whole;
    const short = isOutlined
      ? shortOutline(fitted.structuredContent as JsonObject)
      : await this.#compactor.ofResult(said, reader.compact, reader.owner, reader.minTtlMs);
    if (short === undefined) return whole;
    return { ...whole, _meta: { ...whole._meta, [MODEL_TEXT]: notes.putAfter(short) } };
  }

  /** Whether a model may be given this text whole. */
  #fits(text: string | JsonText): boolean {
    if (typeof text !== "string") return text.bytes.length <= this.#maxBytes;
    return text.length <= this.#maxBytes && Buffer.byteLength(text) <= this.#maxBytes;
  }

  /** The usual answer: one short text, which says all that any data does. It needs no parsing. */
  #isPlain({ content, structuredContent: data }: CallToolResult, reader: Reader): boolean {
    const [block, second] = content;
    if (second || block?.type !== "text" || !this.#fits(block.text)) return false;
    if (reader.compact && block.text.length >= MIN_COMPACT_LENGTH) return false;
    return data === undefined || jsonOfData(data) === block.text;
  }

  async #outline(
    answer: CallToolResult,
    text: string | JsonText,
    reader: Reader,
  ): Promise<CallToolResult> {
    const { structuredContent: data } = answer;
    const { owner, minTtlMs, unpagedKey: key } = reader;
    const unpaged = key && isObject(data) && key in data ? { [key]: data[key] } : {};
    const id = reader.compact === "file" ? newOriginalId() : undefined;
    const outline = await this.#pager.outline(text, owner, minTtlMs, id).catch((error: Error) => {
      if (key && key in unpaged) error.message += `\n${JSON.stringify(unpaged)}`;
      throw error;
    });
    return { ...answer, ...jsonResult({ ...unpaged, ...outline }) };
  }

  /** Stores the files. It gives what the reader gets for each one's block, and a text with its id. */
  async #keepFiles(
    result: Result,
    { owner, kind, minTtlMs }: Reader,
  ): Promise<{ files: Map<ContentBlock, ContentBlock[]>; ids: string[] }> {
    const files = new Map<ContentBlock, ContentBlock[]>();
    const ids: string[] = [];
    for (const { file, block } of filesOf(result)) {
      const shown = kind === "model" ? shownToModel(block, file) : [block];
      const text = await this.#files.keep(owner, file, minTtlMs).then(
        () => describeFile(file),
        () => {
          if (shown.length === 0) throw notStored(file.bytes);
          return "This file could not be stored, so it cannot be passed to a tool.";
        },
      );
      files.set(block, shown);
      ids.push(text);
    }
    return { files, ids };
  }
}

function isText({ type }: ContentBlock): boolean {
  return type === "text";
}

function notStored(bytes: number): ToolError {
  return new ToolError(
    "result_not_stored",
    `The call ran, but its file of ${bytes} bytes could not be kept. Do not repeat a write. The pool's store is down, or limits.maxStoredBytes is too low.`,
    "unknown",
  );
}
