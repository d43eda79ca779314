import { isPlainUrl, isSecretName, looksRandom } from "./secrets.ts";

const REMOVED = "[removed]";
// A shorter value, such as "eu" or "prod", is also an ordinary word.
const SHORTEST_QUOTED = 6;
const WORD = /[^\s"'`()<>,;]+/g;
const NAME =
  /(?:token|key|secret|pass(?:word|wd|phrase|code)?|pwd|auth(?:orization)?|credentials?|cookie|\bpat|\bpin)\b/
    .source;
const VALUE = /(?!\$\{?[A-Z_]+\b)(?:"[^"]{0,200}"|'[^']{0,200}'|[^\s,;)]+)/.source;
const NAMED_VALUES = [
  // password: x, and DB_PASS=x
  `(${NAME}["']? ?[:=] *(?:(?:bearer|basic) +)?)${VALUE}`,
  // --token x, and Bearer x
  `((?:--[\\w-]{0,30}${NAME}|\\bbearer) +)(?!tokens?\\b)${VALUE}`,
  // "The key is x", but not "the key is read from a file".
  `(${NAME} is +)${VALUE}(?<![.!])(?=[.!]?(?:$|[,;)\\n])|[.!] )`,
].map((source) => new RegExp(source, "gi"));
const REFERENCE = /^\$\{?[\w:]+\}?\.?$/;

/**
 * A description without what may be a secret. The model reads it, so a variable would hide nothing.
 *
 * @example withoutSecrets("The CRM. Key: hunter2", []) // "The CRM. Key: [removed]"
 */
export function withoutSecrets(text: string, known: readonly string[]): string {
  const speaksOfSecrets = isSecretName(text);
  const withoutKnown = known
    .filter((value) => value.length >= SHORTEST_QUOTED)
    .sort((a, b) => b.length - a.length)
    .reduce((rest, value) => rest.replaceAll(value, REMOVED), text);
  const withoutNamed = NAMED_VALUES.reduce(
    (rest, pattern) => rest.replace(pattern, `$1${REMOVED}`),
    withoutKnown,
  );
  return withoutNamed.replace(WORD, (word) =>
    mayBeSecret(word.replace(/[.:!?]$/, ""), speaksOfSecrets) ? REMOVED : word,
  );
}

function mayBeSecret(word: string, speaksOfSecrets: boolean): boolean {
  if (word.includes("://")) return !isPlainUrl(word);
  if (REFERENCE.test(word)) return false;
  const isMixed = /\d/.test(word) && /[a-z]/i.test(word);
  return looksRandom(word) || (isMixed && word.length >= (speaksOfSecrets ? 7 : 16));
}
