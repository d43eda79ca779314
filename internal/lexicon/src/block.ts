import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

export interface Sense {
  /** How usual this sense of the word is, against 1 for the most usual. */
  readonly likelihood: number;
  /** Its synonyms and derived forms, such as "memory" for "remember". */
  readonly related: readonly string[];
  /** Such as "message" for "email". */
  readonly broader: readonly string[];
  readonly definition: string;
}

export type Entry = readonly [word: string, senses: readonly Sense[]];

// The highest quality saves a tenth, and takes ten times as long to build.
const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };

/** Some words' senses as compressed text, with a line for each word. */
export function writeBlock(entries: readonly Entry[]): string {
  const fieldsOf = ({ likelihood, related, broader, definition }: Sense) =>
    [likelihood, related.join(" "), broader.join(" "), definition].join("|");
  const lines = entries.map(([word, senses]) => [word, ...senses.map(fieldsOf)].join("\t"));
  return brotliCompressSync(`\n${lines.join("\n")}\n`, COMPRESSION).toString("base64");
}

export function findInBlock(block: string, word: string): Sense[] {
  const text = brotliDecompressSync(Buffer.from(block, "base64"));
  const start = text.indexOf(`\n${word}\t`);
  if (start < 0) return [];
  const [, ...senses] = text.toString("utf8", start, text.indexOf("\n", start + 1)).split("\t");
  return senses.map((sense) => {
    const [likelihood, related = "", broader = "", definition = ""] = sense.split("|");
    const listOf = (words: string) => words.match(/\S+/g) ?? [];
    return {
      likelihood: Number(likelihood),
      related: listOf(related),
      broader: listOf(broader),
      definition,
    };
  });
}
