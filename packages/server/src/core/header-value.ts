const ENCODED = /^=\?base64\?(.*)\?=$/s;
const PLAIN = /^[!-~](?:[ -~]*[!-~])?$/;

/** MCP's form for text in a header: as it is if that is safe, and in base64 if not. */
export function encodeHeaderValue(text: string): string {
  if (PLAIN.test(text) && !ENCODED.test(text)) return text;
  return `=?base64?${Buffer.from(text).toString("base64")}?=`;
}

export function headerSays(header: string, text: string): boolean {
  const encoded = ENCODED.exec(header)?.[1];
  return encoded === undefined ? header === text : encoded === Buffer.from(text).toString("base64");
}
