import { randomInt } from "node:crypto";
import type { RequesterInPool } from "../../core/call-context.ts";
import { parseExact } from "../../core/json.ts";
import type { Limits } from "../../core/limits.ts";
import type { Page, Pager } from "../pager.ts";
import { type Result, textOf } from "../result.ts";
import { type Compact, compact } from "./compact.ts";

/**
 * A service's answer may be `abridged`, since `read_result` has the rest. What the model chose with
 * `select` or a program is kept `complete`, and so is a page.
 */
export type CompactForm = "abridged" | "complete" | "firstPage" | "laterPage";

export const MIN_COMPACT_LENGTH = 200;
// This runs on the main thread, at about 10 MB a second.
const MAX_COMPACT_LENGTH = 128 * 1024;
// A form that saves less is not worth the change, and could take more tokens than was estimated.
const MAX_COST_SHARE = 0.96;
// About a token each. A run of signs counts once, since tokenizers know JSON's runs well.
const PIECE = /[ _]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}\\]+\n*|\\|\s+/gu;

/** Chooses the text that a model reads in place of a result. It gives none unless that is shorter. */
export class Compactor {
  readonly #pager: Pager;
  readonly #limits: Limits;
  /** Whether the next request will find what this one stores. */
  readonly #isDurable: boolean;

  constructor(pager: Pager, limits: Limits, isDurable: boolean) {
    this.#pager = pager;
    this.#limits = limits;
    this.#isDurable = isDurable;
  }

  /** For a result that is shown whole. If anything is left out, it is stored for `minTtlMs` or more. */
  async ofResult(
    result: Result,
    form: CompactForm,
    owner: RequesterInPool,
    minTtlMs: number,
  ): Promise<string | undefined> {
    const text = textOf(result);
    if (text.length < MIN_COMPACT_LENGTH || text.length > MAX_COMPACT_LENGTH) return undefined;
    if (form === "firstPage" || form === "laterPage")
      return this.#ofPage(text, form === "firstPage");
    const isData = isDataOnly(result);
    const plain = result.wrapper ?? (isData ? JSON.stringify(parseExact(text)) : text);
    if (form === "abridged" && this.#isDurable) {
      // Digits take a quarter of a UUID's tokens.
      const id = `r${randomInt(1e14, 2e14)}`;
      const abridged = compact(text, { isData, mayLeaveOut: true, mayRewriteText: true });
      if (!abridged.leftOutLinks && !abridged.rewroteText) return ifShorter(abridged.text, plain);
      const shown = ifShorter(withNote(abridged, id), plain);
      const keep = () => this.#pager.keep(Buffer.from(text), owner, minTtlMs, id);
      if (shown && (await keep().catch(() => false))) return shown;
    }
    return ifShorter(
      compact(text, { isData, mayLeaveOut: false, mayRewriteText: false }).text,
      plain,
    );
  }

  #ofPage(plain: string, isFirst: boolean): string | undefined {
    const { text, nextOffset }: Page = JSON.parse(plain);
    // A small result is read again only for what the compact form did not show.
    const isSmall = Buffer.byteLength(text) <= this.#limits.maxResultBytes;
    const mayRewriteText = !(isFirst && nextOffset === undefined && isSmall);
    const page = compact(text, { isData: false, mayLeaveOut: false, mayRewriteText }).text;
    const end = nextOffset === undefined ? "The end." : `nextOffset: ${nextOffset}`;
    return ifShorter(`${page}\n(${end})`, plain);
  }
}

/** Text that structured content wraps reaches a model character for character, even if it is JSON. */
function isDataOnly({ parts, wrapper }: Result): boolean {
  return !wrapper && parts.some(({ kind }) => kind === "data");
}

function withNote({ text, leftOutLinks, rewroteText }: Compact, id: string): string {
  const changes = `${leftOutLinks ? "API links left out. " : ""}${rewroteText ? "Text reformatted. " : ""}`;
  return `${text}\n(${changes}Original: read_result id ${id})`;
}

function ifShorter(text: string, plain: string): string | undefined {
  const cost = (of: string) => of.match(PIECE)?.length ?? 0;
  const isShorter = text.length < plain.length && cost(text) <= cost(plain) * MAX_COST_SHARE;
  return isShorter && text.isWellFormed() ? text : undefined;
}
