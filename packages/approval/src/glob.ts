/** Matches whole names against `*`, `?` and `{a,b}`, as the pool server's `tools` filter does. */
export function globMatcher(patterns: readonly string[]): (name: string) => boolean {
  const globs = patterns.flatMap(expandChoices);
  return (name) => globs.some((glob) => matches(glob, name));
}

export function expandChoices(pattern: string): string[] {
  const group = /\{([^{}]*)\}/.exec(pattern);
  if (!group) return [pattern];
  const [before, after] = [
    pattern.slice(0, group.index),
    pattern.slice(group.index + group[0].length),
  ];
  return (group[1] ?? "")
    .split(",")
    .flatMap((choice) => expandChoices(before + choice.trim() + after));
}

/** The model writes the name, and a regular expression with several `*` could stall on a long one. */
function matches(glob: string, name: string): boolean {
  let [g, n, star, resume] = [0, 0, -1, 0];
  while (n < name.length) {
    if (glob[g] === "*") [star, resume] = [g++, n];
    else if (glob[g] === "?" || glob[g] === name[n]) [g, n] = [g + 1, n + 1];
    else if (star >= 0) [g, n] = [star + 1, ++resume];
    else return false;
  }
  return /^\**$/.test(glob.slice(g));
}
