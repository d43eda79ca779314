import { stemmer } from "stemmer";
import { STOP_WORDS } from "./vocabulary.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|[[\p{L}\p{M}\p{N}]--[${UNSPACED}]]+`, "gv");
// Between "get" and "User", "HTTP" and "Server", "v" and "2"; but not inside "URLs".
const WORD_BREAKS =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const BRAND_NAME = /^(?:[A-Z][a-z]+){2}$/;
const MAX_WORD_LENGTH = 40;

/** The meaningful words of a text or an identifier, in lower case. */
export function wordsOf(text: string): string[] {
  const words: string[] = [];
  for (const [run, unspaced] of text.normalize("NFKC").matchAll(RUNS)) {
    if (unspaced) words.push(...unspacedWords(run));
    else if (PLAIN_WORD.test(run)) words.push(run.toLowerCase());
    else {
      words.push(...run.split(WORD_BREAKS).map(fold));
      // "GitHub" is also typed as "github".
      if (BRAND_NAME.test(run)) words.push(run.toLowerCase());
    }
  }
  return words.filter((word) => word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word));
}

/** The form in which a word is indexed, which its other forms share. */
export function termOf(word: string): string {
  return stemmer(word);
}

/**
 * Chinese and Japanese have no spaces. Overlapping pairs match however the words would be cut, and
 * a Han character can be a word by itself.
 */
function unspacedWords(run: string): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  return [...pairs, ...characters.filter((character) => /\p{sc=Han}/u.test(character))];
}

function fold(word: string): string {
  return word
    .toLowerCase()
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "");
}
