import { isObject } from "@internal/helpers";
import type { ApprovalPromptContext } from "eve/tools/approval";
import { realCall } from "./real-call.ts";
import { isSecretName, MASK, maskSecrets } from "./secrets.ts";

// With the heading and the warning, a prompt stays under 3,000 characters.
const MAX_BODY = 2400;
const MAX_NAME = 100;
const MIN_VALUE = 60;
const MAX_FIELDS = 40;
const MAX_DEPTH = 8;
// Enough to see the end of a credential that starts before the cut.
const MASK_MARGIN = 1000;
// Line breaks, direction marks and other characters that would change what the reader sees.
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}]/gu;
const CUT_WARNING = "Part of this call is not shown. Deny it unless you know the rest.";

interface Shown {
  readonly text: string;
  readonly isCut: boolean;
}

/**
 * An eve approval `prompt` that names the real tool and shows its arguments, or the program for
 * `execute_code`. It is bounded, says when it leaves anything out, and masks what looks secret.
 */
export function approvalPrompt({
  toolName,
  input,
}: Pick<ApprovalPromptContext, "toolName" | "input">): string {
  const call = realCall(toolName, input);
  const place = call.connection === undefined ? "" : ` on ${showName(call.connection)}`;
  const { code, ...others } = call.input;
  const isProgram = call.isProgram && typeof code === "string" && Object.keys(others).length === 0;
  const body = isProgram ? showProgram(code) : showArguments(call.input);
  const heading = `Run ${isProgram ? "this program" : showName(call.tool)}${place}?`;
  return [heading, body.text, ...(body.isCut ? [CUT_WARNING] : [])].join("\n");
}

function showProgram(code: string): Shown {
  const masked = maskSecrets(code.slice(0, MAX_BODY + MASK_MARGIN));
  const lines = masked.split(/\r?\n/);
  // The bar keeps a line of the program from passing as a line of the prompt.
  const text = lines.map((line) => `| ${escapeUnseen(line.replaceAll("\t", "  "))}`).join("\n");
  // What looks like a secret in a program may be code, so a mask counts as a cut.
  return clip(text, MAX_BODY, masked !== code);
}

function showArguments(input: object): Shown {
  const found = fields(input, "", 0)
    .take(MAX_FIELDS + 1)
    .toArray();
  if (found.length === 0) return { text: "No arguments.", isCut: false };
  const lines = found.slice(0, MAX_FIELDS).map(([path, value]) => ({
    label: `${clip(path, MAX_NAME).text}: `,
    ...clip(value, MAX_BODY),
  }));

  // Short values take their room first, so that a long one cannot push the others out of sight.
  let room = MAX_BODY - lines.reduce((sum, { label }) => sum + label.length + 1, 0);
  for (const [done, line] of lines.toSorted((a, b) => a.text.length - b.text.length).entries()) {
    const share = Math.max(MIN_VALUE, Math.floor(room / (lines.length - done)));
    Object.assign(line, clip(line.text, share, line.isCut));
    room -= line.text.length;
  }
  const whole = clip(lines.map(({ label, text }) => label + text).join("\n"), MAX_BODY);
  const isCut =
    whole.isCut ||
    found.length > MAX_FIELDS ||
    found.some(([path, , cut]) => cut || path.length >= MAX_NAME);
  return { text: whole.text, isCut: isCut || lines.some((line) => line.isCut) };
}

/** Each leaf as a path and its JSON text. */
function* fields(
  parent: object,
  prefix: string,
  depth: number,
): Generator<[path: string, value: string, isCut?: boolean]> {
  // As in a list of headers or variables: { name: "API_KEY", value: "…" }.
  const label = isObject(parent) ? (parent.name ?? parent.key) : undefined;
  const holdsSecret = typeof label === "string" && isSecretName(label);

  for (const [key, value] of Object.entries(parent) as [string, unknown][]) {
    const path = Array.isArray(parent)
      ? `${prefix}[${key}]`
      : `${prefix}${prefix && "."}${showName(key)}`;
    // A flag or a null holds no secret, and may be the very thing to judge.
    const canBeSecret = value !== null && typeof value !== "boolean";
    if (canBeSecret && (isSecretName(key) || (holdsSecret && key === "value"))) {
      yield [path, MASK];
    } else if (typeof value === "string") {
      const start = value.slice(0, MAX_BODY + MASK_MARGIN);
      yield [path, escapeUnseen(JSON.stringify(maskSecrets(start))), start !== value];
    } else if (typeof value !== "object" || value === null || Object.keys(value).length === 0) {
      yield [path, JSON.stringify(value ?? null)];
    } else if (depth === MAX_DEPTH) {
      yield [path, "…", true];
    } else {
      yield* fields(value, path, depth + 1);
    }
  }
}

function showName(name: string): string {
  const start = name.slice(0, MAX_NAME + 1);
  return clip(/^[\w-]+$/.test(start) ? start : escapeUnseen(JSON.stringify(start)), MAX_NAME).text;
}

function escapeUnseen(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

function clip(text: string, max: number, isCut = false): Shown {
  if (text.length <= max) return { text, isCut };
  return { text: `${text.slice(0, max - 1).toWellFormed()}…`, isCut: true };
}
