import { globProblem, isObject } from "@internal/helpers";

/** Options are checked when a policy is made: `eve build` checks no types. */
export function invalid(subject: string, problem: string): TypeError {
  return new TypeError(`${subject} ${problem}`);
}

/** A misspelt or undefined condition would silently widen a policy to every call. */
export function checkKeys(value: unknown, known: readonly string[], subject: string): void {
  if (!isObject(value)) throw invalid(subject, `must be an object of: ${known.join(", ")}.`);
  for (const [key, given] of Object.entries(value)) {
    if (!known.includes(key)) {
      throw invalid(subject, `has "${key}", which is not one of: ${known.join(", ")}.`);
    }
    if (given === undefined) throw invalid(subject, `has an undefined "${key}". Set or remove it.`);
  }
}

export function stringList(value: unknown, subject: string): string[] {
  const list: unknown[] = Array.isArray(value) ? value : [value];
  const strings = list.filter((item): item is string => typeof item === "string" && item !== "");
  if (strings.length > 0 && strings.length === list.length) return strings;
  throw invalid(subject, "must be a string or a list of strings, and none may be empty.");
}

/** A pattern that cannot be understood would match nothing, and a "deny" would then do nothing. */
export function globList(value: unknown, subject: string): string[] {
  const patterns = stringList(value, subject);
  for (const pattern of patterns) {
    const problem = globProblem(pattern);
    if (problem) throw invalid(subject, `has the pattern "${pattern}", which ${problem}`);
  }
  return patterns;
}
