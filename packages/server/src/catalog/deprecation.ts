import type { Tool } from "@modelcontextprotocol/server";
import { clip, oneLine } from "../core/text.ts";

const MAX_READ_LENGTH = 20_000;
const MAX_WARNING_BYTES = 160;

const ENDED =
  "(?:soft[- ])?deprecated|obsolete|superseded|discontinued|retired|sunset(?:ted)?|decommissioned|phased out|end[- ]of[- ]life|no longer (?:supported|maintained|recommended)";
const ITSELF = "tool|endpoint|method|operation|function|api|route|action|command|version|call";
const HAS_ENDED = String.raw`(?:is|was|has been|will be)(?: now| being| soon)? \W{0,2}(?:${ENDED}|closing down)`;
const REPLACED = "(?:replaced (?:by|with)|superseded by|renamed to)";
const WILL_GO =
  "(?:(?:will|to) (?:soon )?be (?:removed|shut down|turned off)|will stop working|(?:scheduled|slated|marked) for (?:removal|deprecation)|going away)";
// A tool that makes or deletes things says "will be removed" of those, but names no release or year.
const WHEN = String.raw`.{0,40}\b(?:20\d\d|v\d+|\d+\.\d+|release|future|next (?:major|version)|soon|migrate|instead)\b`;
const START = String.raw`^\W*(?:(?:note|warning|important|caution)\W+)?`;
const MAY_WARN = new RegExp(
  `${ENDED}|deprecat|${REPLACED}|${WILL_GO}|closing down|legacy|do(?: not|n't) use|compatibility|[弃废][用弃]|非推奨`,
  "i",
);
// "Lists deprecated packages" and "page: deprecated, use cursor" are about something else.
const WARNINGS = [
  String.raw`${START}(?:${ENDED}|deprecation(?: notice| warning)?)\W{0,2}(?:[-–—:.,;!)\]]|$| (?:use|please|in|since|as of|by|and will|tool|endpoint)\b)`,
  String.raw`\b(?:this|the) (?:\w+ )?(?:${ITSELF}) (?:${HAS_ENDED}|(?:is )?${WILL_GO}${WHEN})`,
  String.raw`\bthis (?:\w+ )?(?:${ITSELF}) (?:(?:is )?${WILL_GO}|(?:is|was|has been|will be)(?: now| being)? ${REPLACED}|is (?:now )?legacy|should no longer be used)`,
  String.raw`${START}(?:(?:it|this) (?:is )?)?${WILL_GO}${WHEN}`,
  String.raw`${START}(?:(?:has been )?${REPLACED} (?:the )?[\w./-]+(?: (?:${ITSELF}))?(?:[.;,]|$| in\b)|(?:will be|being) (?:${ENDED}))`,
  String.raw`${START}(?:this is an? )?(?:legacy|${ENDED}) (?:${ITSELF}|alias)(?:\W{0,2}(?:[–—:.,;!)\]]|- |$)|(?<=alias) )`,
  String.raw`${START}legacy\W*(?:$|(?:please )?(?:use|prefer|do not)\b)`,
  String.raw`${START}do(?: not|n't) use(?: this(?: (?:${ITSELF}))?)?(?: any ?more| (?:in|for) new \w+)?(?:[.;!]|$|, use\b)`,
  String.raw`${START}(?:only )?(?:kept|retained) (?:only )?for (?:backwards?[- ])?compatibility`,
  String.raw`^\W*(?:\w+: )?(?:this|it) ${HAS_ENDED}`,
  String.raw`@deprecated\b|\[deprecated\b|\((?:deprecated|legacy)\)\W*$|\(deprecated\W+(?:please )?use\b`,
  String.raw`^\W*(?:已[弃废][用弃]|非推奨)`,
].map((pattern) => new RegExp(pattern, "i"));
const SHOUTED = /\bDEPRECATED\W*(?:[:!–—-]|[Uu]se\b|in favou?r\b)|\bis DEPRECATED\b/;
const ABOUT_AN_ARGUMENT =
  /^\s*(?:[-*•]\s+)?`?(?:--)?(?!(?:deprecated|note|warning)\b)[a-z]\w*`?(?: \([^)]*\))?(?::| -) /;
const ABOUT_A_PART =
  /\b(?:field|parameter|argument|property|option)s? (?:is|are|ha(?:s|ve) been|will be)\b/i;
const ADVICE = /\b(?:(?<!not |n't )use|instead|replace|migrate|prefer|see|switch)/i;

const known = new WeakMap<object, string>();

/**
 * What a description says of its own tool's end, with any advice on what to use. Empty if nothing.
 *
 * @example deprecationOf({ name: "cat", description: "Reads. DEPRECATED. Use read." }) // "DEPRECATED. Use read."
 */
export function deprecationOf(tool: Described): string {
  const warning = known.get(tool) ?? warningIn(tool);
  known.set(tool, warning);
  return warning;
}

type Described = Pick<Tool, "name" | "title" | "description">;

function warningIn({ name, title = "", description = "" }: Described): string {
  const text = `${description.slice(0, MAX_READ_LENGTH)}\n${title}`;
  if (!MAY_WARN.test(text)) return "";
  const lines = text
    // A heading such as "Deprecation notice:" is about what follows it.
    .replace(/((?:notice|warning)\W{0,2}:\W{0,2})\n+/gi, "$1 ")
    .split("\n")
    .filter((line) => !ABOUT_AN_ARGUMENT.test(line));
  const sentences = lines
    .flatMap((line) => oneLine(line).split(/(?<=[.!?]) |(?<=。)/))
    .filter(Boolean);
  const ownName = name.split("__").at(-1);
  const at = sentences.findIndex((sentence) => {
    if (!MAY_WARN.test(sentence) || ABOUT_A_PART.test(sentence)) return false;
    const said = sentence.replaceAll("`", "").replace(`${ownName} `, "this tool ");
    return SHOUTED.test(said) || WARNINGS.some((warning) => warning.test(said));
  });
  if (at < 0) return "";
  const [warning = "", next = ""] = sentences.slice(at);
  // A long sentence may only end with it.
  const from = warning.length > MAX_WARNING_BYTES / 2 ? warning.search(MAY_WARN) : 0;
  const advice = !ADVICE.test(warning) && ADVICE.test(next) ? ` ${next}` : "";
  return clip(warning.slice(Math.max(0, from)) + advice, MAX_WARNING_BYTES);
}
