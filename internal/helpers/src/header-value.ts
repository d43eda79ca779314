export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const ENCODED = /^=\?base64\?(.*)\?=$/s;
const PLAIN = /^[!-~](?:[ -~]*[!-~])?$/;

/**
 * MCP's form for text in a header: as it is if that is safe, and in base64 if not.
 *
 * @example encodeHeaderValue("é") // "=?base64?w6k=?="
 */
export function encodeHeaderValue(text: string): string {
  if (PLAIN.test(text) && !ENCODED.test(text)) return text;
  return `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

/**
 * Whether a header holds this text, in either form.
 *
 * @example headerSays("=?base64?w6k=?=", "é") // true
 */
export function headerSays(header: string, text: string): boolean {
  const encoded = ENCODED.exec(header)?.[1];
  return encoded === undefined ? header === text : encoded === Buffer.from(text).toString("base64");
}
