import { isObject, isSwitchedOff, wordsOf } from "@internal/helpers";
import { LIMITS } from "../core/limits.ts";
import type { Problem } from "./problem.ts";

/** Matches a word that starts with one of the stems, or is one of the words that end in `$`. */
const anyOf = (stems: string) => new RegExp(`^(?:${stems.trim().split(/\s+/).join("|")})`);

/** Keys that take something away, unless their value is empty or false. */
const TAKES = anyOf(`
  approval approver ask$ ban$ banned blacklist block budget confirm consent deactivat denied deny
  disabl disallow dryrun except exclu filter forbid gate$ gated guard hidden hide hitl ignor inactive
  interrupt limit lock$ lockdown locked lockfile max no$ nowrite off$ omit paus polic prohibit
  protect quota ratelimit readonly redact requireapproval restrict ro$ rules$ safe sandbox skip
  needsapproval suspend throttl without`);
/** Keys that say what is let in, which restricts unless it is everything. */
const GIVES = anyOf(`
  access acl$ active agents$ allow available delet destructive enabl expos includ isactive isenabled
  methods$ mutat only operations$ permi privileg roles$ scopes$ toollist toolnames tools users$
  visib whitelist writ`);
/** Settings about these cannot widen what a model may do. */
const HARMLESS = anyOf(`
  analytics animation author$ autoupdate banner bar$ cach cert checkpoint color comment debug
  description display docs?$ editor footer icon id$ inputs$ key$ label logs?$ logging menu meta$
  metadata name$ notes?$ notif oauth password proxy reconnect retries retry secret shortcut ssl
  statistics telemetry theme timeout tips title tls token$ ui$`);
/** No harmless word beside one of these excuses it. */
const UNMISTAKABLE = anyOf(
  "allowed approval block denied deny exclu forbid permi readonly redact restrict tools$ writ",
);
/** These skip a question in another client, so ignoring them only asks more. */
const LOOSENS = anyOf("alwaysallow autoaccept autoapprov autoconfirm");
const RESTRICTING_VALUE =
  /^(?:read|read.?only|ro|disabled?|inactive|off|deny|denied|blocked|ask)$/i;
const NOTHING = /^(?:|false|0|no|none|never|off|auto)$/i;
const EVERYTHING = /^(?:true|1|yes|on|\*|all|allow)$/i;
const MAX_DEPTH = 4;

/**
 * The settings that look as if they restrict something, among some that the pool does not read.
 * Ignoring one would leave open what its author believes to be shut.
 *
 * A key is judged by its words and its value. `readOnly: true`, `requireApproval`, `allowedTools`
 * and `allowWrites: false` are refused. `enabled: true`, `tools: ["*"]` and `disabledTools: []`
 * restrict nothing, and `autoApprove` and `timeout` are about something else, so those are ignored.
 *
 * @example [...unreadRestrictions({ mcp: { excluded: ["crm"] }, theme: "dark" })] // mcp.excluded
 */
export function* unreadRestrictions(settings: object, depth = MAX_DEPTH): Generator<Problem> {
  for (const [key, value] of Object.entries(settings)) {
    const words = wordsIn(key);
    if (words.length === 0) continue;
    const isUnseen = depth === 0 && isObject(value) && has(words, GIVES);
    if (isUnseen || restricts(key, words, value)) {
      yield {
        path: [key],
        message: `The pool does not read this key, so it would restrict nothing. ${fixFor(key, words)}`,
      };
    } else if (depth > 0 && (isObject(value) || isListOfObjects(value))) {
      for (const { path, message } of unreadRestrictions(value, depth - 1)) {
        yield { path: [key, ...path], message };
      }
    }
  }
}

/** None for a key that is known to be harmless. Neighbours count as one word too, as in `read_only`. */
function wordsIn(key: string): string[] {
  if (Object.hasOwn(LIMITS, key)) return ["limit"];
  const words = wordsOf(key);
  const all = [...words, ...words.slice(1).map((word, at) => words[at] + word)];
  const isComment = /^(?:\/\/|[#$])/.test(key);
  const isHarmless = words.some((word) => HARMLESS.test(word)) && !has(all, UNMISTAKABLE);
  return isComment || isHarmless || has(all, LOOSENS) ? [] : all;
}

function isListOfObjects(value: unknown): value is object[] {
  return Array.isArray(value) && value.every(isObject);
}

function has(words: readonly string[], pattern: RegExp): boolean {
  return words.some((word) => pattern.test(word));
}

function are(pattern: RegExp): (value: unknown) => boolean {
  return (value) => typeof value !== "object" && pattern.test(String(value as string));
}

function restricts(key: string, words: readonly string[], value: unknown): boolean {
  if (value === undefined || value === null) return false;
  const values = isObject(value) ? Object.values(value) : [value].flat();
  // A list of the tools that write restricts, though a switch for writes gives.
  const listsWrites = Array.isArray(value) && has(words, /^writ/);
  if (listsWrites || has(words, TAKES))
    return isObject(value) ? values.length > 0 : !values.every(are(NOTHING));
  if (!has(words, GIVES)) return are(RESTRICTING_VALUE)(value);
  // Its own keys are judged in turn, as in `{ allow: ["*"], deny: [] }`. Any other names a tool.
  if (isObject(value)) {
    return Object.keys(value).some(
      (inner) => !/^(?:allow|block|deny|include|exclude)$/.test(inner),
    );
  }
  // Some clients write this one empty when they filter nothing.
  if (key === "includeTools" && values.length === 0) return false;
  return values.length === 0 || !values.every(are(EVERYTHING));
}

function fixFor(key: string, words: readonly string[]): string {
  if (isSwitchedOff({ [key]: false }) || /^(?:disabled?|enable|hidden|inactive|off)$/i.test(key)) {
    return 'To turn a service off, give it "disabled": true, without quotes. To turn a tool off, name it in the pool\'s "tools.block".';
  }
  if (has(words, /^(?:readonly|ro$|writ)/)) {
    return 'Give the pool "readOnly": true, or name the tools that write in the service\'s "writes".';
  }
  if (has(words, /^(?:approv|ask|confirm|gate)/)) {
    return "The agent asks before each write. Make these tools writes, or give the agent an approval rule. Then remove the key.";
  }
  if (has(words, /^(?:limit|max|quota|ratelimit)/))
    return 'Set the pool\'s own "limits", or remove the key.';
  return 'Move this filter to the pool\'s "tools", as "block" or "allow", or to its "servers" or "agents". If it is not meant for the pool, remove it.';
}
