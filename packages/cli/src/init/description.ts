import { isPlainUrl, isSecretName, looksRandom } from "./secrets.ts";

const REMOVED = "[removed]";
// A shorter value, such as "eu" or "prod", is also an ordinary word.
const SHORTEST_QUOTED = 6;
const WORD = /[^\s"'`()<>,;]+/g;
/** Such as `password: x`, `API key is "x"`, `--token x` or `Bearer x`. */
const NAMED_VALUE =
  /(?<![\w-])((?:([\w-]+)["']?(?: *[:=] *| +is +)|(--[\w-]+|bearer) +)(?:(?:bearer|basic) +)?)("[^"]*"|'[^']*'|[^\s,;)]+)/gi;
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
  return withoutNamedValues(withoutKnown).replace(WORD, (word) =>
    mayBeSecret(word.replace(/[.:!?]$/, ""), speaksOfSecrets) ? REMOVED : word,
  );
}

function withoutNamedValues(text: string): string {
  const pattern = new RegExp(NAMED_VALUE);
  let [result, end] = ["", 0];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [, lead = "", name, flag, value = ""] = match;
    if (isSecretName(name ?? flag ?? "") && !REFERENCE.test(value)) {
      result += text.slice(end, match.index) + lead + REMOVED;
      end = pattern.lastIndex;
    } else {
      // In "Note: password: x", the first value is the next name.
      pattern.lastIndex = match.index + lead.length;
    }
  }
  return result + text.slice(end);
}

function mayBeSecret(word: string, speaksOfSecrets: boolean): boolean {
  if (word.includes("://")) return !isPlainUrl(word);
  if (REFERENCE.test(word)) return false;
  const isMixed = /\d/.test(word) && /[a-z]/i.test(word);
  return looksRandom(word) || (isMixed && word.length >= (speaksOfSecrets ? 7 : 16));
}
