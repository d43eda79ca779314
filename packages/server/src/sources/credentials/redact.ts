// Anything shorter could be an ordinary word of the text.
const SHORTEST_SECRET = 8;
// Each level of JSON inside JSON doubles the backslashes. This allows four levels.
const MAX_BACKSLASHES = 16;
const NEVER_ESCAPED = /^[\w.-]+$/;

/** The text without these secrets, however it quotes them: plain, as JSON, in a URL or in HTML. */
export function redact(text: string, secrets: readonly string[]): string {
  return (
    secrets
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      // One secret may hold another.
      .sort((a, b) => b.length - a.length)
      .reduce((rest, secret) => rest.replaceAll(spellingsOf(secret), "[redacted]"), text)
  );
}

function spellingsOf(secret: string): string | RegExp {
  if (NEVER_ESCAPED.test(secret)) return secret;
  // A run of backslashes is one piece, or the search could try every way to divide it.
  const pieces = secret.replace(/(\\*)([^\\]|$)/gs, (_all, slashes: string, char: string) =>
    slashes === "" && NEVER_ESCAPED.test(char) ? RegExp.escape(char) : piece(slashes.length, char),
  );
  return new RegExp(pieces, "g");
}

/** Some backslashes and the character after them, if there is one. */
function piece(slashes: number, char: string): string {
  if (slashes === 0 && char === "") return "";
  const most = (slashes + 1) * MAX_BACKSLASHES;
  const before = `(?:%5[Cc]){0,${slashes}}\\\\{0,${most}}`;
  if (char === "") return before;
  const forms = [
    char,
    JSON.stringify(char).slice(1, -1).replace("\\", ""),
    encodeURIComponent(char.toWellFormed()),
    new URLSearchParams({ char }).toString().slice("char=".length),
  ];
  const hex = char.charCodeAt(0).toString(16).padStart(4, "0");
  const spellings = [...forms, `u${hex}`, `u${hex.toUpperCase()}`, forms[2]?.toLowerCase() ?? ""];
  const entity = /["&'<>]/.test(char) ? "&#?\\w{2,4};|" : "";
  return `${before}(?:${entity}${[...new Set(spellings)].map((form) => RegExp.escape(form)).join("|")})`;
}
