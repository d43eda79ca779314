const encoder = new TextEncoder();

/** Cuts text to at most `maxBytes` of UTF-8, between characters, and marks the cut. */
export function clip(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const room = Math.max(0, maxBytes - Buffer.byteLength("…"));
  return `${text.slice(0, encoder.encodeInto(text, new Uint8Array(room)).read)}…`;
}

export function oneLine(text: string): string {
  return text.replace(/[\s\u0085]+/g, " ").trim();
}
