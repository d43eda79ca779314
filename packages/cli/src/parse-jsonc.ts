import { parse, printParseErrorCode, visit } from "jsonc-parser";
import { CommandError } from "./command-error.ts";

const OPTIONS = { allowTrailingComma: true };
const MAX_DEPTH = 256;

/** JSON with comments and trailing commas. An error gives the place, never the text there. */
export function parseJsonc(text: string, file: string): unknown {
  const fail = (line: number, column: number, problem: string): never => {
    throw new CommandError(`${file}:${line + 1}:${column + 1}: ${problem}`);
  };
  const openKeys: Set<string>[] = [];
  const open = (_offset: number, _length: number, line: number, column: number) => {
    if (openKeys.push(new Set()) > MAX_DEPTH) {
      fail(line, column, `The config nests over ${MAX_DEPTH} levels. Flatten it.`);
    }
  };
  const close = () => void openKeys.pop();

  visit(
    text,
    {
      onObjectBegin: open,
      onArrayBegin: open,
      onObjectEnd: close,
      onArrayEnd: close,
      onObjectProperty(key, _offset, _length, line, column) {
        const keys = openKeys.at(-1);
        if (key === "__proto__") fail(line, column, '"__proto__" cannot be a key. Rename it.');
        // Keeping either one would silently drop the other, which may be a block list.
        if (keys?.has(key)) fail(line, column, `${JSON.stringify(key)} is given twice. Keep one.`);
        keys?.add(key);
      },
      onError(code, offset, _length, line, column) {
        const words = printParseErrorCode(code).replace(/\B([A-Z])/g, " $1");
        const fix = /[“”‘’']/.test(text.charAt(offset))
          ? 'Use straight double quotes (").'
          : "Correct the JSON here.";
        fail(line, column, `Not valid JSON: ${words.toLowerCase()}. ${fix}`);
      },
    },
    OPTIONS,
  );
  return parse(text, [], OPTIONS);
}
