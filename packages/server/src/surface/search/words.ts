import { stemmer } from "stemmer";
import { STOP_WORDS } from "./vocabulary.ts";

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(`[${UNSPACED}]+|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, "gv");
const UNSPACED_RUN = new RegExp(`^[${UNSPACED}]`, "v");
// Most text is ASCII, for which these are far quicker to compile and to run.
const ASCII = /^[\t-~]*$/;
const ASCII_RUNS = /[A-Za-z\d]+/g;
// Between "get" and "User", "HTTP" and "Server", "v" and "2"; but not inside "URLs".
const WORD_BREAKS =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const PLAIN_WORD = /^[A-Za-z][a-z]*$/;
const BRAND_NAME = /^(?:[A-Z][a-z]+){2}$/;
const MAX_WORD_LENGTH = 40;

/** The meaningful words of a text or an identifier, in lower case. */
export function wordsOf(text: string): string[] {
  return runsOf(text).flatMap(wordsInRun);
}

/** The stretches of letters and digits in a text. One may hold several words, as "getUser" does. */
export function runsOf(text: string): string[] {
  return (ASCII.test(text) ? text.match(ASCII_RUNS) : text.normalize("NFKC").match(RUNS)) ?? [];
}

export function wordsInRun(run: string): string[] {
  return splitRun(run).filter((word) => word.length <= MAX_WORD_LENGTH && !STOP_WORDS.has(word));
}

/** The form in which a word is indexed, which its other forms share. */
export function termOf(word: string): string {
  return stemmer(word);
}

function splitRun(run: string): string[] {
  if (PLAIN_WORD.test(run)) return [run.toLowerCase()];
  if (!ASCII.test(run) && UNSPACED_RUN.test(run)) return unspacedWords(run);
  const words = run.split(WORD_BREAKS).map(fold);
  // "GitHub" is also typed as "github".
  return BRAND_NAME.test(run) ? [...words, run.toLowerCase()] : words;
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
