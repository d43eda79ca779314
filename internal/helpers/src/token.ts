/**
 * A pasted token without surrounding whitespace, quotes or a `Bearer ` prefix. It may be empty.
 *
 * @example cleanToken(' "Bearer abc"\n') // "abc"
 */
export function cleanToken(pasted: string): string {
  return (
    pasted
      .trim()
      // Docker's --env-file keeps a value's quotes.
      .replace(/^(["'])(.*)\1$/s, "$2")
      .trim()
      .replace(/^bearer(?:[ \t]+|$)/i, "")
  );
}

/**
 * Whether a token is one word of visible ASCII. fetch quotes a header that it cannot send in its
 * error, so check before sending.
 *
 * @example isSendableToken("abc\ndef") // false
 */
export function isSendableToken(token: string): boolean {
  return /^[!-~]+$/.test(token);
}
