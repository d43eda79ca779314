const SECRET_WORD =
  "token|key|secret|pass|pwd|auth|credential|bearer|cookie|(?<![a-z])pat(?![a-z])";
const SECRET_NAME = new RegExp(SECRET_WORD, "i");
const SECRET_SHAPES = [
  // --api-key=…, Authorization: …, {"password": …}
  new RegExp(`(?:${SECRET_WORD})[\\w"'-]{0,40}[=: ]`, "i"),
  // A URL with a password or a query.
  /:\/\/[^/\s]{0,999}@|\?[\w-]+=/,
  /[0-9a-f]{8}-[0-9a-f]{4}-/i,
];
const PLAIN_SETTING = /^(?:true|false|\d{1,5}|(?:[~.]{0,2}|[a-z]:)[/\\].*)$/i;

/** For an argument or a URL, most of which are no secret. `name` is the flag before it. */
export function looksSecret(text: string, name = ""): boolean {
  const isRandom = (word: string) => /\d|[a-z][A-Z]/.test(word);
  return (
    SECRET_NAME.test(name) ||
    SECRET_SHAPES.some((shape) => shape.test(text)) ||
    (text.match(/[a-z0-9]{16,}/gi) ?? []).some(isRandom)
  );
}

/** For a header or a variable, which is taken for a secret unless it plainly is none. */
export function mayBeSecret(text: string, name: string): boolean {
  return looksSecret(text, name) || !PLAIN_SETTING.test(text);
}
