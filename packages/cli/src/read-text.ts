import { readFileSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CommandError, codeOf } from "./command-error.ts";

/** A file of UTF-8, or of UTF-16 with a byte order mark. */
export function readText(file: string): string {
  const text = legacyHookDecode(readBytes(file));
  // A code page cannot be told from its bytes, and a wrong guess would change a path or a password.
  const line = text.split("\n").findIndex((line) => line.includes("\uFFFD") || line.includes("\0"));
  if (line === -1) return text;
  throw new CommandError(
    `${file}:${line + 1}: This is not UTF-8 text, and may be in a legacy encoding such as ANSI or Mac OS Roman. Save it as UTF-8.`,
  );
}

function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new CommandError(`Cannot read ${file} (${codeOf(error)}). Check the path.`);
  }
}
