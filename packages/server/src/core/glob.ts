/**
 * Matches whole names against `*`, `?` and `{a,b}`. Path globbers are no fit: their `*` stops at
 * names such as `notes/../delete`, which would then slip past a block list.
 */
export function globMatcher(patterns: readonly string[]): (name: string) => boolean {
  const expressions = patterns.map((pattern) => new RegExp(`^${sourceOf(pattern)}$`, "su"));
  return (name) => expressions.some((expression) => expression.test(name));
}

/** The text before a pattern's first wildcard. */
export function literalPrefix(pattern: string): string {
  return pattern.replace(/[*?{].*/s, "");
}

function sourceOf(pattern: string): string {
  return pattern.replace(/\{([^{}]*)\}|\*+|./gsu, (token, choices: string | undefined) => {
    if (choices !== undefined) {
      const sources = choices.split(",").map((choice) => sourceOf(choice.trim()));
      return `(?:${sources.join("|")})`;
    }
    if (token.startsWith("*")) return ".*";
    return token === "?" ? "." : RegExp.escape(token);
  });
}
