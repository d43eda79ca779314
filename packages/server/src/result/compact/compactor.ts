import type { RequesterInPool } from "../../core/call-context.ts";
import { parseExact } from "../../core/json.ts";
import type { Page, Pager } from "../pager.ts";
import { type Result, textOf } from "../result.ts";
import { type Compact, compact } from "./compact.ts";
import { type CompactForm, newOriginalId } from "./form.ts";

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
  /** Whether the next request will find what this one stores. */
  readonly #isDurable: boolean;

  constructor(pager: Pager, isDurable: boolean) {
    this.#pager = pager;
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
    if (form === "page" || form === "exactPage") return ofPage(text, form === "page");
    const isData = isDataOnly(result);
    const plain = result.wrapper ?? (isData ? JSON.stringify(parseExact(text)) : text);
    if (form === "file") return ifShorter(text, plain);
    if (form === "abridged" && this.#isDurable) {
      const id = newOriginalId();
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
}

function ofPage(plain: string, mayRewriteText: boolean): string | undefined {
  const { text, nextOffset }: Page = JSON.parse(plain);
  const page = compact(text, { isData: false, mayLeaveOut: false, mayRewriteText });
  const end = nextOffset === undefined ? "The end." : `nextOffset: ${nextOffset}`;
  return ifShorter(`${page.text}\n(${page.rewroteText ? "Reformatted. " : ""}${end})`, plain);
}

/** Text that structured content wraps reaches a model character for character, even if it is JSON. */
function isDataOnly({ parts, wrapper }: Result): boolean {
  return !wrapper && parts.some(({ kind }) => kind === "data");
}

function withNote({ text, leftOutLinks, rewroteText }: Compact, id: string): string {
  const changes = `${leftOutLinks ? "API and avatar links left out. " : ""}${rewroteText ? "Text reformatted. " : ""}`;
  return `${text}\n(${changes}Original: read_result id ${id})`;
}

function ifShorter(text: string, plain: string): string | undefined {
  const cost = (of: string) => of.match(PIECE)?.length ?? 0;
  const isShorter = text.length < plain.length && cost(text) <= cost(plain) * MAX_COST_SHARE;
  return isShorter && text.isWellFormed() ? text : undefined;
}
