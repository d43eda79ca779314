import { fstatSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { isObject, type JsonObject, parseExactJson } from "@internal/helpers";
import { CommandError } from "../command-error.ts";
import { checkJson } from "../parse-jsonc.ts";
import { decodeText, readText } from "../read-text.ts";

const QUOTING = `Put single quotes around the JSON, as in '{"id":7}'. On Windows, give it as @<file>, or on stdin with "-".`;

/** A call's arguments, from the words after the tool's name. No error repeats them, as they may hold a secret. */
export async function readArguments([word, ...more]: readonly string[]): Promise<JsonObject> {
  if (word === undefined) return {};
  if (more.length > 0) {
    throw new CommandError(
      `The arguments must be one JSON object, and the shell passed ${more.length + 1} words. ${QUOTING}`,
    );
  }
  if (word === "-") return parse(decodeText(await buffer(process.stdin), "stdin"), "stdin");
  if (word.startsWith("@")) return parse(readText(word.slice(1)), word.slice(1));
  if (/^[^{["]*\.json$/i.test(word))
    throw new CommandError("To read a file, put @ before its name.");
  // What a shell leaves of JSON has lost its double quotes, or on Windows has kept its single ones.
  if (!/^\s*\{\s*(?:["“”'}]|$)/.test(word)) {
    throw new CommandError(
      `The arguments are not a JSON object. The shell may have removed their quotes. ${QUOTING}`,
    );
  }
  return parse(word, "arguments");
}

/** Whether something was piped or redirected to this process. */
export function hasInput(): boolean {
  const input = fstatSync(0);
  return input.isFIFO() || input.isFile();
}

function parse(text: string, source: string): JsonObject {
  if (text.trim() === "") throw new CommandError(`${source} is empty. For no arguments, give {}.`);
  checkJson(text, source);
  const value = parseExactJson(text);
  if (isObject(value) && !JSON.isRawJSON(value)) return value;
  throw new CommandError(`${source} must hold one JSON object, such as {"id":7}.`);
}
