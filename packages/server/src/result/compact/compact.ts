import { parseJson } from "@internal/helpers";
import { withoutApiLinks } from "./api-links.ts";
import { findData } from "./find-data.ts";
import { MIN_ROWS } from "./table.ts";
import { hasRows, type Scalar, type Value, Values } from "./values.ts";
import { type Pieces, Writer } from "./writer.ts";

export interface Compact {
  readonly text: string;
  readonly leftOutLinks: boolean;
  /** Whether data inside text was rewritten, so that the text's exact characters are not shown. */
  readonly rewroteText: boolean;
}

export interface CompactOptions {
  /** Whether the whole text is JSON that eve would parse, so that its layout means nothing. */
  readonly isData: boolean;
  readonly mayLeaveOut: boolean;
  readonly mayRewriteText: boolean;
}

const MIN_DATA_LENGTH = 200;
// Less than this does not pay for the line that says so.
const MIN_LEFT_OUT_SIZE = 250;

/**
 * A result's text in a shorter form for a model. Every id, name, number and string keeps its characters.
 *
 * @example compact('{"id": 7, "tags": ["a"]}', options).text // '{id:7,tags:["a"]}'
 */
export function compact(text: string, options: CompactOptions): Compact {
  const values = new Values();
  let leftOutLinks = false;
  let rewroteText = false;

  function abridged(data: readonly Value[]): readonly Value[] {
    if (!options.mayLeaveOut) return data;
    const whole = values.list(data);
    const pruned = withoutApiLinks(whole, values);
    if (pruned.kind !== "list" || whole.size - pruned.size < MIN_LEFT_OUT_SIZE) return data;
    leftOutLinks = true;
    return pruned.items;
  }

  /** Only where a program printed the data. A file or a page that a person laid out stays as it is. */
  function piecesOf(prose: string): Pieces | undefined {
    if (!options.mayRewriteText || prose.length < MIN_DATA_LENGTH) return undefined;
    const spans = findData(prose, values).filter(
      ({ start, end, values: data }) =>
        end - start >= MIN_DATA_LENGTH &&
        (!prose.slice(start, end).includes("\n") || hasRows(values.list(data), MIN_ROWS)),
    );
    const covered = spans.reduce((sum, { start, end }) => sum + end - start, 0);
    if (covered < prose.length / 2) return undefined;
    rewroteText = true;
    const pieces = spans.flatMap((span, index) => [
      prose.slice(spans[index - 1]?.end ?? 0, span.start),
      abridged(span.values),
    ]);
    return [...pieces, prose.slice(spans.at(-1)?.end)].filter((piece) => piece !== "");
  }

  function dataIn({ text: quoted }: Scalar): Pieces | undefined {
    const string = quoted.length < MIN_DATA_LENGTH ? undefined : parseJson(quoted);
    return typeof string === "string" ? piecesOf(string) : undefined;
  }

  function dataOf(json: string): Pieces | undefined {
    const [span] = findData(json, values);
    return span?.start === 0 && span.end === json.length ? [abridged(span.values)] : undefined;
  }

  // Some servers print their whole answer as one JSON string.
  const unquoted = text.startsWith('"') ? parseJson(text) : undefined;
  const pieces = options.isData
    ? dataOf(text.trim())
    : piecesOf(typeof unquoted === "string" && unquoted.isWellFormed() ? unquoted : text);
  const written = pieces ? new Writer(dataIn).write(pieces) : text;
  return { text: written, leftOutLinks, rewroteText };
}
