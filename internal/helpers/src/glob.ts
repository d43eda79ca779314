// Globs on whole names: `*`, `?` and `{a,b}`, which may nest. Anything else stands for itself.
// Path globbers are no fit: their `*` stops at names such as `notes/../delete`.

const MAX_EXPANSIONS = 10_000;

/** One character of a pattern. */
interface Step {
  readonly char: string;
  /** Whether it is a brace, or a comma between braces. These match no text. */
  readonly isSyntax: boolean;
  /** The steps that can follow without reading any text. */
  readonly skipsTo: number[];
}

/**
 * Tests whole names against any of the patterns, in time that is at most the length of the name
 * times that of the patterns. It throws for a pattern that has a `globProblem`.
 *
 * @example globMatcher(["crm__{get,list}_*"])("crm__get_deal") // true
 */
export function globMatcher(patterns: readonly string[]): (name: string) => boolean {
  const globs = patterns.map(parse);
  return (name) => globs.some((steps) => matches(steps, name));
}

/**
 * Why a pattern cannot be understood and how to fix it, in words that follow the pattern's name.
 *
 * @example globProblem("crm__{a,b") // 'has a "{" that is never closed. Write choices as {a,b}.'
 */
export function globProblem(pattern: string): string | undefined {
  let depth = 0;
  for (const char of pattern) {
    if (char === "{") depth += 1;
    if (char === "}") depth -= 1;
    if (depth < 0) return 'has a "}" that closes nothing. Write choices as {a,b}.';
  }
  return depth > 0 ? 'has a "{" that is never closed. Write choices as {a,b}.' : undefined;
}

/**
 * The patterns without braces that together mean the same. It throws for a pattern that has a
 * `globProblem`, and for one that stands for more than 10,000.
 *
 * @example expandChoices("{get,list}_*") // ["get_*", "list_*"]
 */
export function expandChoices(pattern: string): string[] {
  const steps = parse(pattern);
  const expanded: string[] = [];
  const pending = [{ at: 0, text: "" }];
  for (let path = pending.pop(); path; path = pending.pop()) {
    const { at, text } = path;
    const step = steps[at];
    if (!step) expanded.push(text);
    else if (!step.isSyntax) pending.push({ at: at + 1, text: text + step.char });
    else for (const next of step.skipsTo.toReversed()) pending.push({ at: next, text });
    if (expanded.length > MAX_EXPANSIONS) {
      throw new TypeError(
        `The pattern "${pattern}" has over ${MAX_EXPANSIONS} combinations of choices. Use * in place of some.`,
      );
    }
  }
  return expanded;
}

/**
 * The text before a pattern's first wildcard.
 *
 * @example literalPrefix("crm__get_*") // "crm__get_"
 */
export function literalPrefix(pattern: string): string {
  return pattern.replace(/[*?{].*/s, "");
}

function parse(pattern: string): Step[] {
  const problem = globProblem(pattern);
  if (problem) throw new TypeError(`The pattern "${pattern}" ${problem}`);
  const steps: Step[] = [];
  const groups: { opening: Step; commas: Step[] }[] = [];
  for (const char of pattern) {
    const group = groups.at(-1);
    const endsChoice = group !== undefined && (char === "," || char === "}");
    // Spaces around a choice do not count, as in `{a, b}`.
    const last = steps.at(-1);
    if (isSpace(char) && last?.isSyntax && last.char !== "}") continue;
    while (endsChoice && isSpace(steps.at(-1)?.char)) steps.pop();

    const step: Step = { char, isSyntax: endsChoice || char === "{", skipsTo: [] };
    const next = steps.push(step);
    if (char === "*" || char === "{" || char === "}") step.skipsTo.push(next);
    if (char === "{") groups.push({ opening: step, commas: [] });
    if (char === "}") for (const comma of groups.pop()?.commas ?? []) comma.skipsTo.push(next);
    if (char === "," && group) {
      group.opening.skipsTo.push(next);
      group.commas.push(step);
    }
  }
  return steps;
}

function isSpace(char: string | undefined): boolean {
  return char?.trim() === "";
}

/** Follows every reading of the pattern at once, so that it never has to go back. */
function matches(steps: readonly Step[], name: string): boolean {
  // For each step, one more than the last position in the name at which it could be reached.
  let now: number[] = [...steps.map(() => 0), 0];
  let then = [...now];
  let position = 1;
  now[0] = position;
  for (const char of name) {
    let isAlive = false;
    for (let at = 0; at < steps.length; at += 1) {
      if (now[at] !== position) continue;
      const step = steps[at] as Step;
      // A skip only leads forward, so this same pass comes to where it leads.
      for (const to of step.skipsTo) now[to] = position;
      if (step.isSyntax || (step.char !== "*" && step.char !== "?" && step.char !== char)) continue;
      then[step.char === "*" ? at : at + 1] = position + 1;
      isAlive = true;
    }
    if (!isAlive) return false;
    const spent = now;
    now = then;
    then = spent;
    position += 1;
  }
  for (const [at, { skipsTo }] of steps.entries()) {
    if (now[at] === position) for (const to of skipsTo) now[to] = position;
  }
  return now[steps.length] === position;
}
