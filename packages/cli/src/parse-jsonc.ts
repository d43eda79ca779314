import {
  applyEdits,
  type Edit,
  type JSONPath,
  type ParseOptions,
  parse,
  printParseErrorCode,
  visit,
} from "jsonc-parser";
import { CommandError } from "./command-error.ts";

const OPTIONS = { allowTrailingComma: true };
const MAX_DEPTH = 256;
const HOLD_TEXT = new Set<unknown>(["args", "env", "environment", "headers"]);
/** By the token that follows a whole value. */
const PAST_THE_END = new Map([
  [":", "This is a part of a file. Put { before it and } after it."],
  ["{", "A second object starts here. Merge it into the first."],
]);

/**
 * JSON with comments and trailing commas. An error gives the place, never the text there. A key may
 * be repeated only where `matters` says that it is not read.
 */
export function parseJsonc(
  text: string,
  file: string,
  matters: (path: JSONPath) => boolean = () => true,
): unknown {
  if (text.trim() === "") throw new CommandError(`${file} is empty. Check that it was saved.`);
  return parse(applyEdits(text, check(text, file, OPTIONS, matters)), [], OPTIONS);
}

/** Throws the same errors for plain JSON, with no comment or trailing comma. */
export function checkJson(text: string, file: string): void {
  check(text, file, { disallowComments: true }, () => true);
}

/** Gives the edits that keep long numbers whole. */
function check(
  text: string,
  file: string,
  options: ParseOptions,
  matters: (path: JSONPath) => boolean,
): Edit[] {
  const fail = (line: number, column: number, problem: string): never => {
    throw new CommandError(`${file}:${line + 1}:${column + 1}: ${problem}`);
  };
  const openKeys: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number, column: number) => {
    if (openKeys.push(new Set()) > MAX_DEPTH) {
      fail(line, column, `The JSON nests over ${MAX_DEPTH} levels. Flatten it.`);
    }
  };
  const quotings: Edit[] = [];
  const close = () => void openKeys.pop();

  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line, column, parentPath) {
        const keys = openKeys.at(-1);
        if (key === "__proto__") fail(line, column, '"__proto__" cannot be a key. Rename it.');
        // Keeping either one would silently drop the other, which may be a block list.
        if (keys?.has(key) && matters([...parentPath(), key])) {
          fail(line, column, `${JSON.stringify(key)} is given twice. Keep one.`);
        }
        keys?.add(key);
      },
      onLiteralValue(value, offset, length, _line, _column, path) {
        // An id without quotes is meant as text there, and as a number it would lose its last digits.
        const isLong = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
        if (!isLong || !HOLD_TEXT.has(path().at(-2))) return;
        quotings.push({ offset, length, content: `"${text.slice(offset, offset + length)}"` });
      },
      onError(code, offset, length, line, column) {
        const words = printParseErrorCode(code).replace(/\B([A-Z])/g, " $1");
        const token = text.slice(offset, offset + length);
        const isPastTheEnd = printParseErrorCode(code) === "EndOfFileExpected";
        const fix = (isPastTheEnd && PAST_THE_END.get(token)) || fixFor(token);
        fail(line, column, `Not valid JSON: ${words.toLowerCase()}. ${fix}`);
      },
    },
    options,
  );
  return quotings;
}

/** Names what editors and copying put into a file. */
function fixFor(token: string): string {
  if (/[“”„‘’]/.test(token)) {
    return 'These are curly quotes. Use straight double quotes ("), and turn off smart quotes.';
  }
  if (token.startsWith("'")) return 'Use straight double quotes (").';
  if (token.startsWith("```")) return "This is a Markdown code fence. Delete the ``` lines.";
  if (token.startsWith("\\rtf")) return "This file is rich text. Save it as plain text.";
  if (token.startsWith('"') && token.includes("\\")) return "Write each \\ in a path as \\\\.";
  if (/^[\p{Z}\p{Cf}]/u.test(token))
    return "Delete the no-break space or invisible character here.";
  return "Correct the JSON here.";
}
